package parse

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxName is the most characters in a player's name.
const MaxName = 24

// isHidden reports whether a character could steer a terminal, or turn the text round. The joiners are a part of some words.
func isHidden(r rune) bool { return !unicode.IsGraphic(r) && r != '\u200c' && r != '\u200d' }

// Text says why something that others will read is not one plain line of at most some characters.
func Text(what, text string, most int) error {
	switch {
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("%s is empty", what)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, isHidden):
		return fmt.Errorf("%s must be one line of text in UTF-8, with no control characters", what)
	case utf8.RuneCountInString(text) > most:
		return fmt.Errorf("%s has at most %d characters", what, most)
	}
	return nil
}

// Harmless returns a stranger's text as one line that can be printed.
func Harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if isHidden(r) {
			return ' '
		}
		return r
	}, text)
}

// PlayerName says why a player cannot have a name. Commands must be able to tell it from a number, a place, a comment and their
// own words.
func PlayerName(name string) error {
	if err := Text("a name", name, MaxName); err != nil {
		return err
	}
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case !unicode.IsLetter(first):
		return errors.New("a name starts with a letter")
	case name != strings.Join(strings.Fields(name), " ") || strings.Contains(name, " #"):
		return errors.New("a name has single spaces between its words, and no word starts with #")
	case strings.EqualFold(name, "all") || strings.EqualFold(name, "none"):
		return fmt.Errorf("%q is no name, since commands use that word", name)
	}
	return nil
}
