package luascene

import (
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// blockOf reads a block's name or number.
func (s *script) blockOf(l *lua.LState, v lua.LValue) hyper.Block {
	if n, ok := v.(lua.LNumber); ok {
		id := int(n)
		if lua.LNumber(id) != n || !s.isBlock(id) {
			l.RaiseError("there is no block %v", n)
		}
		return hyper.Block(id)
	}
	name := v.String()
	if b, known := s.named[name]; known {
		return b
	}
	b, err := block.With(s.Own).Named(name)
	if err != nil {
		l.RaiseError("%s", err.Error())
	}
	s.named[name] = b
	return b
}

// isBlock reports whether a number is one of the usual blocks, or one that the script has defined.
func (s *script) isBlock(id int) bool {
	if id < 0 || id >= block.FirstOwn+block.MaxOwn {
		return false
	}
	if id < block.FirstOwn {
		return block.Table[id].Name != ""
	}
	return s.Own != nil && s.Own[id-block.FirstOwn].Name != ""
}

// A name goes into commands and into files of materials, so it is one plain word.
var blockName = regexp.MustCompile(`^\pL[\pL\d_-]{0,39}$`)

func checkColour(l *lua.LState, n int) block.RGB {
	digits := strings.TrimPrefix(l.CheckString(n), "#")
	v, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		l.ArgError(n, "a colour is like \"#ff8040\"")
	}
	return block.RGB(v)
}

// newBlock is block(name, colour [, glow]).
func (s *script) newBlock(l *lua.LState) int {
	info := block.Plain(l.CheckString(1), checkColour(l, 2))
	if l.GetTop() > 2 {
		info.Glow = checkColour(l, 3)
	}
	if !blockName.MatchString(info.Name) {
		l.ArgError(1, "a block's name is one word of up to 40 letters, digits, - and _")
	}
	if old, err := block.With(s.Own).Named(info.Name); err == nil && !block.IsKit(old) {
		l.ArgError(1, "there is a block of that name already")
	}
	if s.Own == nil {
		s.Own = make([]block.Info, block.MaxOwn)
	}
	delete(s.named, info.Name)
	// Its number comes from its name, so that edits made with it keep it when the script gains or loses other blocks.
	first := int(crc32.ChecksumIEEE([]byte(strings.ToLower(info.Name))) % block.MaxOwn)
	for i := range block.MaxOwn {
		slot := (first + i) % block.MaxOwn
		if s.Own[slot].Name == "" {
			s.Own[slot] = info
			return push(l, lua.LNumber(block.FirstOwn+slot))
		}
	}
	l.RaiseError("a scene has at most %d blocks of its own", block.MaxOwn)
	return 0
}

// label is label(n), which counts from 1.
func label(l *lua.LState) int {
	n := int(checkNumber(l, 1, -1e9, 1e9))
	return push(l, lua.LNumber(block.Label(n-1)))
}

// level is level(share).
func level(l *lua.LState) int {
	share := checkNumber(l, 1, -1e9, 1e9)
	return push(l, lua.LNumber(block.Level(share)))
}
