package lua51

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// helperPrefix starts the string constants that stand for helpers until link replaces them.
const helperPrefix = "\x00helper\x00"

// helper makes a call of one of the helpers, which gives one value.
func helper(line int, name string, arguments ...ast.Expr) *ast.FuncCallExpr {
	f := at(line, &ast.StringExpr{Value: helperPrefix + name})
	return at(line, &ast.FuncCallExpr{Func: f, Args: arguments, AdjustRet: true})
}

func integer(line, n int) ast.Expr { return at(line, &ast.NumberExpr{Value: strconv.Itoa(n)}) }

// isMultiple reports whether an expression gives any number of values at the end of a list.
func isMultiple(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// setAdjusted puts a call or ... in brackets, or takes it out of them.
func setAdjusted(expression ast.Expr, adjusted bool) {
	switch e := expression.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = adjusted
	case *ast.Comma3Expr:
		e.AdjustRet = adjusted
	}
}

// single makes an expression give exactly one value.
func single(e ast.Expr) ast.Expr {
	setAdjusted(e, true)
	return e
}

// opaque hides a constant condition from the compiler, which would make a bare jump of it. If a loop starts with a jump,
// the jump back to its start goes astray.
func opaque(condition ast.Expr) ast.Expr {
	line := condition.Line()
	switch e := condition.(type) {
	case *ast.TrueExpr:
		return at(line, &ast.RelationalOpExpr{Operator: "==", Lhs: integer(line, 1), Rhs: integer(line, 1)})
	case ast.ConstExpr:
		return helper(line, "identity", e)
	case *ast.UnaryNotOpExpr:
		e.Expr = opaque(e.Expr)
	}
	return condition
}

func (r *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expression(e)
	}
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	switch e := expression.(type) {
	case *ast.NumberExpr:
		r.numeral(e)
	case *ast.AttrGetExpr:
		e.Object = r.expression(e.Object)
		e.Key = r.expression(e.Key)
	case *ast.TableExpr:
		return r.constructor(e)
	case *ast.FuncCallExpr:
		e.Func = r.expression(e.Func)
		e.Receiver = r.expression(e.Receiver)
		r.expressions(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs = opaque(r.expression(e.Lhs))
		e.Rhs = r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs = r.expression(e.Lhs)
		e.Rhs = r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.ArithmeticOpExpr:
		return r.arithmetic(e)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		return helper(e.Line(), "#", single(r.expression(e.Expr)))
	case *ast.FunctionExpr:
		r.function(e)
	}
	return expression
}

func (r *rewriter) function(e *ast.FunctionExpr, implicit ...string) {
	r.closures++
	e.Stmts = r.body(slices.Concat(implicit, e.ParList.Names), e.ParList.HasVargs, e.Stmts)
}

// numeral spells a number so that the compiler reads it rightly. It takes 0010 for octal, and 1e999 and 1e for NaN.
func (r *rewriter) numeral(e *ast.NumberExpr) {
	v, ok := parseNumber(e.Value)
	if !ok && r.err == nil {
		r.err = &parse.Error{Pos: ast.Position{Line: e.Line()}, Message: "malformed number", Token: e.Value}
	}
	e.Value = strconv.FormatFloat(v, 'g', -1, 64)
}

// arithmetic hands % and ^ to helpers, since gopher-lua rounds them otherwise. A square is the same in both.
func (r *rewriter) arithmetic(e *ast.ArithmeticOpExpr) ast.Expr {
	e.Lhs = r.expression(e.Lhs)
	e.Rhs = r.expression(e.Rhs)
	exponent, isNumeral := e.Rhs.(*ast.NumberExpr)
	isSquare := isNumeral && exponent.Value == "2"
	if e.Operator != "%" && (e.Operator != "^" || isSquare) {
		return e
	}
	if r.isLocal(e.Lhs) {
		return helper(e.Line(), "reversed "+e.Operator, e.Rhs, e.Lhs)
	}
	return helper(e.Line(), e.Operator, e.Lhs, single(e.Rhs))
}

// concatenation hands a whole chain of .. to a helper, since gopher-lua writes numbers otherwise.
func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	var operands []ast.Expr
	for link := e; ; {
		operands = append(operands, r.expression(link.Lhs))
		next, continues := link.Rhs.(*ast.StringConcatOpExpr)
		if !continues {
			operands = append(operands, single(r.expression(link.Rhs)))
			return helper(e.Line(), "..", operands...)
		}
		link = next
	}
}

// constructor rewrites a table constructor. The compiler stores the items in batches, and loses count if a key or a call
// comes just after a full batch, or if there are very many. Then the items after the first batch are given keys.
func (r *rewriter) constructor(e *ast.TableExpr) ast.Expr {
	const maxBatches = 511
	items := 0
	losesCount := false
	for i, field := range e.Fields {
		field.Key = r.expression(field.Key)
		field.Value = r.expression(field.Value)
		if field.Key != nil || i < len(e.Fields)-1 {
			field.Value = single(field.Value)
		}
		if field.Key == nil && !isMultiple(field.Value) {
			items++
		} else if items > 0 && items%lua.FieldsPerFlush == 0 {
			losesCount = true
		}
	}
	if !losesCount && items < maxBatches*lua.FieldsPerFlush {
		return e
	}
	index := 0
	for i, field := range e.Fields {
		if field.Key != nil {
			continue
		}
		if isMultiple(field.Value) {
			e.Fields = e.Fields[:i]
			return helper(e.Line(), "append", e, integer(e.Line(), index), field.Value)
		}
		index++
		if index >= lua.FieldsPerFlush {
			field.Key = integer(field.Value.Line(), index)
		}
	}
	return e
}
