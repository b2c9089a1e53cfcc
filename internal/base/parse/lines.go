package parse

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the longest line of a script or of settings, in bytes.
const MaxLine = 4096

// Lines reads text as people save it: with or without a byte order mark, in UTF-8 or UTF-16, with any line ending.
// A line is returned as soon as it has come.
func Lines(r io.Reader) *bufio.Scanner {
	s := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(encoding.Nop.NewDecoder())))
	s.Buffer(nil, MaxLine+2)
	afterCR := false
	s.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		skip := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			skip = 1
		}
		end := bytes.IndexAny(data[skip:], "\r\n")
		if end >= 0 {
			afterCR = data[skip+end] == '\r'
			return skip + end + 1, data[skip : skip+end], nil
		}
		if atEOF && len(data) > skip {
			return len(data), data[skip:], nil
		}
		return 0, nil, nil
	})
	return s
}
