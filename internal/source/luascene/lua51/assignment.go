package lua51

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// assignment rewrites an assignment as a block of plain ones. The compiler writes to a local while later values may still
// need its old one. Lua evaluates the tables and keys, then all the values, and then assigns from right to left.
func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	r.expressions(s.Lhs)
	r.expressions(s.Rhs)
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 && r.canAssignDirectly(s.Lhs[0], s.Rhs[0]) {
		return assign(s.Lhs[0], s.Rhs[0])
	}
	line := s.Line()
	var steps []ast.Stmt
	// keep evaluates a table or a key now. A local is read late, unless a target to its right would have changed it.
	keep := func(e ast.Expr, toTheRight []ast.Expr) ast.Expr {
		if r.isLocal(e) && !isAssigned(e, toTheRight) {
			return e
		}
		name := fmt.Sprintf("(operand %d)", len(steps))
		steps = append(steps, declare(line, []string{name}, e))
		return variable(e.Line(), name)
	}
	for i, target := range s.Lhs {
		if field, isField := target.(*ast.AttrGetExpr); isField {
			field.Object = keep(field.Object, s.Lhs[i+1:])
			field.Key = keep(field.Key, s.Lhs[i+1:])
		}
	}
	names := make([]string, len(s.Lhs))
	for i := range names {
		names[i] = fmt.Sprintf("(value %d)", i)
	}
	steps = append(steps, declare(line, names, s.Rhs...))
	for i, target := range slices.Backward(s.Lhs) {
		steps = append(steps, assign(target, variable(line, names[i])))
	}
	return at(line, &ast.DoBlockStmt{Stmts: steps})
}

// canAssignDirectly reports whether the compiler gets an assignment of one value right.
func (r *rewriter) canAssignDirectly(target, value ast.Expr) bool {
	if field, isField := target.(*ast.AttrGetExpr); isField {
		_, isConstant := field.Object.(ast.ConstExpr)
		return !isConstant && !r.isLocal(field.Key)
	}
	_, isLogical := value.(*ast.LogicalOpExpr)
	return !isLogical
}

// assign makes an assignment of one value. The compiler would run a call in brackets in the target's own register, over
// the locals above it. The brackets change nothing here, so they go.
func assign(target, value ast.Expr) ast.Stmt {
	setAdjusted(value, false)
	return at(target.Line(), &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

// isAssigned reports whether a variable is one of an assignment's targets.
func isAssigned(variable ast.Expr, targets []ast.Expr) bool {
	return slices.ContainsFunc(targets, func(target ast.Expr) bool {
		name, isName := target.(*ast.IdentExpr)
		return isName && name.Value == variable.(*ast.IdentExpr).Value
	})
}
