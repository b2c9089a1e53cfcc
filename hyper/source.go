package hyper

// Column is a vertical run of cells: Cells[i] is i cells above Foot.
type Column struct {
	Foot  Cell
	Cells []Block
}

// Source is a world. Its cells are a pure function of where they are, and it is safe for concurrent use.
type Source interface {
	// Fill writes every cell of every column. It is fastest when the columns are near each other.
	Fill(columns []Column)
	// Heights bounds the world's surface: every hyperface lies at low < y <= high.
	Heights() (low, high int64)
}

// BlockAt returns one cell of a source. For many cells, fill a [Grid].
func BlockAt(src Source, c Cell) Block {
	cell := make([]Block, 1)
	src.Fill([]Column{{c, cell}})
	return cell[0]
}

// FuncSource is a world given cell by cell.
type FuncSource struct {
	// Low and High are what Heights returns.
	Low, High int64
	At        func(Cell) Block
}

// Fill implements [Source].
func (s FuncSource) Fill(columns []Column) {
	for _, col := range columns {
		for i := range col.Cells {
			col.Cells[i] = s.At(col.Foot.Step(Y, int64(i)))
		}
	}
}

// Heights implements [Source].
func (s FuncSource) Heights() (low, high int64) { return s.Low, s.High }
