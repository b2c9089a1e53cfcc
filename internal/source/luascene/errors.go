package luascene

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	luaparse "github.com/yuin/gopher-lua/parse"

	"github.com/hypercut/hypercut/internal/base/parse"
)

var atLine = regexp.MustCompile(`^` + chunk + `:(\d+): *`)

// describe puts a failure in one line, which starts with the script's line number if that is known.
func describe(ctx context.Context, err error) string {
	var (
		failed *lua.ApiError
		syntax *luaparse.Error
		bad    *lua.CompileError
	)
	text := err.Error()
	switch {
	case errors.As(err, &syntax) && syntax.Pos.Line < 0:
		text = "at the end of the script: " + syntax.Message
	case syntax != nil:
		text = fmt.Sprintf("line %d: %s near %q", syntax.Pos.Line, syntax.Message, syntax.Token)
	case errors.As(err, &bad):
		text = fmt.Sprintf("line %d: %s", bad.Line, bad.Message)
	case errors.As(err, &failed):
		text = atLine.ReplaceAllString(failed.Object.String(), "line $1: ")
	}
	if ctx.Err() != nil {
		text = strings.Replace(text, ctx.Err().Error(), context.Cause(ctx).Error(), 1)
	}
	return oneLine(text)
}

// oneLine makes a script's text fit to show: short, and with no control characters.
func oneLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r == 0x7f })
	return fmt.Sprintf("%.300s", strings.Join(words, " "))
}

// missingName is the last name that a script looked for in vain.
type missingName struct {
	// line is such as "line 3: ", and what such as `function "bal"`.
	line, what string
}

// notFound is the __index of a table of functions. It gives nil, as Lua does, and notes what was meant.
func (s *script) notFound(l *lua.LState, kind string) int {
	var names []string
	l.CheckTable(1).ForEach(func(name, value lua.LValue) {
		if value.Type() == lua.LTFunction {
			names = append(names, name.String())
		}
	})
	slices.Sort(names)
	name := l.Get(2).String()
	s.missing.line = atLine.ReplaceAllString(l.Where(1), "line $1: ")
	s.missing.what = fmt.Sprintf("%s %q", kind, name)
	nearest := parse.Nearest(name, names)
	if parse.IsNear(name, nearest) {
		s.missing.what += "; the nearest is " + nearest
	}
	return 0
}
