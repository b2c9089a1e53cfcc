// Package lessons is the scripts of the built-in lessons.
package lessons

import (
	"embed"
	"regexp"
)

//go:embed *.lua
var files embed.FS

// Names are in the order in which they are to be played.
var Names = []string{
	"flatland", "wall", "ball", "room", "flat-turn", "lost", "bridge", "sections", "seal", "rings", "mirror", "golf", "maze",
}

// Script returns that of one of the Names.
func Script(name string) string {
	text, err := files.ReadFile(name + ".lua")
	if err != nil {
		panic(err)
	}
	return string(text)
}

var titleField = regexp.MustCompile(`title = "(.*)"`)

// Title returns a lesson's, without running it.
func Title(name string) string { return titleField.FindStringSubmatch(Script(name))[1] }
