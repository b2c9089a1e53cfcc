// Command compare builds a commit beside the working tree, runs a benchmark in both by turns, and prints each figure's ratio.
//
//	go run ./scripts/compare [-base COMMIT] [-new COMMIT] [-runs N] [-more FLAGS] -- --bench-4d --radius 12
//
// A machine's speed wanders, so only runs that follow each other can be compared. Give one commit as both -base and -new to
// see how much of a ratio is noise.
package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// firstRelease is the commit that speed is measured against.
const firstRelease = "f65f26b"

const usage = "usage: compare [-base COMMIT] [-new COMMIT] [-runs N] [-more FLAGS] -- BENCHMARK FLAGS"

func main() {
	log.SetFlags(0)
	base := flag.String("base", firstRelease, "the `commit` to compare with")
	other := flag.String("new", "", "a `commit` to measure in place of the working tree")
	runs := flag.Int("runs", 4, "how many times each is run")
	more := flag.String("more", "", "`flags` for the new program alone, which the old one may not know")
	flag.Usage = func() {
		log.Print(usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if *runs < 1 {
		log.Fatal("compare: -runs must be at least 1")
	}
	if flag.NArg() == 0 {
		log.Fatal(usage)
	}
	if err := compare([2]side{{*base, flag.Args()}, {*other, slices.Concat(flag.Args(), strings.Fields(*more))}}, *runs); err != nil {
		log.Fatal("compare: ", err)
	}
}

// side is a commit, or the working tree if that is empty, and the flags that it is run with.
type side struct {
	commit string
	flags  []string
}

func compare(sides [2]side, runs int) error {
	folder, err := os.MkdirTemp("", "hypercut-compare")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	var programs [2]string
	for i, s := range sides {
		programs[i] = filepath.Join(folder, fmt.Sprint("hypercut-", i))
		if err := build(s.commit, programs[i]); err != nil {
			return err
		}
	}
	pairs := make([][2]figures, runs)
	for run := range pairs {
		// Each goes first as often as the other.
		for _, i := range [...]int{run % 2, 1 - run%2} {
			output, err := capture(exec.Command(programs[i], slices.Concat(sides[i].flags, []string{"--json"})...))
			if err != nil {
				return err
			}
			if pairs[run][i], err = parse(output); err != nil {
				return err
			}
		}
	}
	return report(os.Stdout, pairs)
}

func build(commit, program string) error {
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", program, "./cmd/hypercut")
	if commit != "" {
		compile.Dir = program + "-source"
		if err := unpack(commit, compile.Dir); err != nil {
			return err
		}
	}
	_, err := capture(compile)
	return err
}

// unpack writes a commit's files to a new folder.
func unpack(commit, folder string) error {
	data, err := capture(exec.Command("git", "archive", "--format=zip", "--end-of-options", commit))
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	return os.CopyFS(folder, files)
}

// capture runs a command, and returns what it prints or an error with what it complained of.
func capture(cmd *exec.Cmd) ([]byte, error) {
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("%s: %s", strings.Join(cmd.Args, " "), strings.TrimSpace(string(exit.Stderr)))
	}
	return output, err
}
