package gpu

import (
	"cmp"
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"strings"
)

// logPlace matches the start of a line of a log that names a line of the text, whose number it captures. Mesa writes
// "0:12(3): ", NVIDIA "0(12) : ", and AMD, Apple, Intel and ANGLE "ERROR: 0:12: ".
var logPlace = regexp.MustCompile(`^(?:(ERROR: |WARNING: )\d+:(\d+): ?|\d+:(\d+)\(\d+\): ?|\d*\((\d+)\) ?: ?)`)

// logHeading matches a line that only says that something failed, or which shader the next lines are about.
var logHeading = regexp.MustCompile(`(?i)^(-+|(vertex|fragment|link) info|(vertex|fragment) shader(\(s\))? .*(failed|linked|success).*)$`)

var logWarning = regexp.MustCompile(`(?i)^(preprocessor )?warning\b`)

// driverLog is what a compiler or a linker said.
type driverLog struct {
	// lines have our files' names and lines in place of the driver's numbers.
	lines []string
	// complaint is the first of them that says what is wrong.
	complaint string
}

// readLog takes the shaders that the log's vertex and fragment parts are about. A compiler's has only one.
func readLog(text string, vertex, fragment Source) driverLog {
	var log driverLog
	source := fragment
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch line {
		case "":
			continue
		case "Vertex info":
			source = vertex
		case "Fragment info":
			source = fragment
		}
		place, words := source.locate(line)
		log.lines = append(log.lines, place+words)
		if log.complaint == "" && !logHeading.MatchString(words) && !logWarning.MatchString(words) {
			log.complaint = place + words
		}
	}
	if log.complaint == "" && len(log.lines) > 0 {
		log.complaint = log.lines[0]
	}
	return log
}

// locate splits a line of a log into the place that it names, if any, and its words.
func (s Source) locate(line string) (place, words string) {
	match := logPlace.FindStringSubmatch(line)
	if match == nil {
		return "", line
	}
	number, err := strconv.Atoi(cmp.Or(match[2:]...))
	if err != nil || number < 1 || len(s.Origins) == 0 {
		return "", line
	}
	// An unexpected end is reported on the line after the last.
	origin := s.Origins[min(number, len(s.Origins))-1]
	return origin.String() + ": ", match[1] + line[len(match[0]):]
}

// failure logs all that the driver said, unless the complaint is all, and returns an error of one line.
func (l driverLog) failure(what string) error {
	if len(l.lines) > 1 {
		for _, line := range l.lines {
			slog.Error("the driver says: " + line)
		}
	}
	return fmt.Errorf("%s: %s", what, cmp.Or(l.complaint, "the driver gives no reason"))
}

// CompileError reports a compiler's log.
func CompileError(source Source, log string) error {
	return readLog(log, source, source).failure(source.Name + " does not compile")
}

// LinkError reports a linker's log.
func LinkError(spec *ProgramSpec, log string) error {
	return readLog(log, spec.Vertex, spec.Fragment).failure(spec.Vertex.Name + " and " + spec.Fragment.Name + " do not link")
}
