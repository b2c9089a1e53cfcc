package luascene

import (
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/hypercut/hypercut/hyper"
	"github.com/hypercut/hypercut/internal/source/solid"
	"github.com/hypercut/hypercut/internal/voxel/block"
)

// blockOf reads a block's name or number.
func (s *script) blockOf(l *lua.LState, v lua.LValue) hyper.Block {
	if n, ok := v.(lua.LNumber); ok {
		if id := int(n); lua.LNumber(id) == n && id >= 0 && id < block.FirstOwn+block.MaxOwn && (block.Table[id].Name != "" || id >= block.FirstOwn && s.Own != nil && s.Own[id-block.FirstOwn].Name != "") {
			return hyper.Block(id)
		}
		l.RaiseError("there is no block %v", n)
	}
	b, known := s.named[v.String()]
	if !known {
		var err error
		if b, err = block.With(s.Own).Named(v.String()); err != nil {
			l.RaiseError("%s", err.Error())
		}
		s.named[v.String()] = b
	}
	return b
}

// A name goes into commands and into files of materials, so it is one plain word.
var blockName = regexp.MustCompile(`^\pL[\pL\d_-]{0,39}$`)

func checkColour(l *lua.LState, n int) block.RGB {
	text := l.CheckString(n)
	v, err := strconv.ParseUint(strings.TrimPrefix(text, "#"), 16, 24)
	if err != nil || len(strings.TrimPrefix(text, "#")) != 6 {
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
	switch _, err := block.With(s.Own).Named(info.Name); {
	case !blockName.MatchString(info.Name):
		l.ArgError(1, "a block's name is one word of up to 40 letters, digits, - and _")
	case err == nil:
		l.ArgError(1, "there is a block of that name already")
	case s.Own == nil:
		s.Own = make([]block.Info, block.MaxOwn)
	}
	// Its number comes from its name, so that edits made with it keep it when the script gains or loses other blocks.
	first := int(crc32.ChecksumIEEE([]byte(strings.ToLower(info.Name))) % block.MaxOwn)
	for i := range block.MaxOwn {
		if slot := (first + i) % block.MaxOwn; s.Own[slot].Name == "" {
			s.Own[slot] = info
			return push(l, lua.LNumber(block.FirstOwn+slot))
		}
	}
	l.RaiseError("a scene has at most %d blocks of its own", block.MaxOwn)
	return 0
}

// formula is formula(side, f) or formula(x, y, z, w, f). It calls f at the centre of each cell of a box about the origin.
func (s *script) formula(l *lua.LState) int {
	if l.GetTop() != 2 && l.GetTop() != 5 {
		l.RaiseError("formula takes one side or four, and then a function of x, y, z and w")
	}
	f, grid, count := l.CheckFunction(l.GetTop()), new(solid.Grid), int64(1)
	for a := range grid.Region.Min {
		side := int64(checkNumber(l, 1+a%(l.GetTop()-1), 1, longest))
		grid.Region.Min[a], grid.Region.Max[a], count = -side/2, side-side/2, count*side
	}
	if s.cells += count; s.cells > maxCells {
		l.RaiseError("the formulas have %d cells, and the limit is %d", s.cells, maxCells)
	}
	grid.Cells = make([]hyper.Block, 0, count)
	for c := range grid.Region.Cells() {
		l.Push(f)
		for _, v := range c {
			l.Push(lua.LNumber(v) + 0.5)
		}
		l.Call(4, 1)
		b := hyper.Air
		if result := l.Get(-1); result == lua.LTrue {
			b = block.Label(0)
		} else if lua.LVAsBool(result) {
			b = s.blockOf(l, result)
		}
		l.Pop(1)
		grid.Cells = append(grid.Cells, b)
		s.progress.Add(1)
	}
	return pushShape(l, solid.FromGrid(grid))
}
