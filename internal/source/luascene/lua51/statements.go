package lua51

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// rewriter changes a parsed script into one that gopher-lua runs as Lua 5.1 would run the first.
// The locals that it adds have brackets in their names, so that no script can name them.
type rewriter struct {
	// locals are those in scope that belong to the function at hand.
	locals []string
	// closures and breaks count those that have been met so far.
	closures, breaks int
	err              error
}

// at gives a new node the line that messages will name.
func at[Node ast.PositionHolder](line int, node Node) Node {
	node.SetLine(line)
	return node
}

func variable(line int, name string) ast.Expr { return at(line, &ast.IdentExpr{Value: name}) }

func declare(line int, names []string, values ...ast.Expr) ast.Stmt {
	return at(line, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

// isLocal reports whether an expression is a local of the function at hand. Lua reads one only when the operation that
// needs it runs, which is after the other operands have been evaluated.
func (r *rewriter) isLocal(e ast.Expr) bool {
	name, isName := e.(*ast.IdentExpr)
	return isName && slices.Contains(r.locals, name.Value)
}

// body rewrites the statements of a function.
func (r *rewriter) body(parameters []string, hasVarargs bool, statements []ast.Stmt) []ast.Stmt {
	outer := r.locals
	r.locals = nil
	statements = r.block(statements, parameters...)
	r.locals = outer
	// No block may start at register 0: see link. A tail call also loses the last register, which would be the table arg.
	if len(statements) > 0 && (len(parameters) == 0 || hasVarargs) {
		return slices.Insert(statements, 0, declare(statements[0].Line(), []string{"(spare)"}))
	}
	return statements
}

// block rewrites statements that have a scope of their own, which starts with some locals.
func (r *rewriter) block(statements []ast.Stmt, locals ...string) []ast.Stmt {
	outer := len(r.locals)
	r.locals = append(r.locals, locals...)
	for i, s := range statements {
		statements[i] = r.statement(s)
	}
	r.locals = r.locals[:outer]
	return statements
}

// loop rewrites the body of a loop. A break closes upvalues only if the loop's own block is known to have one, and not
// for those of a block within it. So a loop that has both a break and a closure is given an upvalue first.
func (r *rewriter) loop(statements []ast.Stmt, locals ...string) []ast.Stmt {
	closures := r.closures
	breaks := r.breaks
	statements = r.block(statements, locals...)
	if r.closures == closures || r.breaks == breaks {
		return statements
	}
	line := statements[0].Line()
	returnItself := at(line, &ast.ReturnStmt{Exprs: []ast.Expr{variable(line, "(closure)")}})
	closure := at(line, &ast.FunctionExpr{ParList: new(ast.ParList), Stmts: []ast.Stmt{returnItself}})
	return slices.Insert(statements, 0, declare(line, []string{"(closure)"}, closure))
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		return r.assignment(s)
	case *ast.LocalAssignStmt:
		r.declaration(s)
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition = opaque(r.expression(s.Condition))
		s.Stmts = r.loop(s.Stmts)
	case *ast.RepeatStmt:
		r.repeat(s)
	case *ast.IfStmt:
		s.Condition = opaque(r.expression(s.Condition))
		s.Then = r.block(s.Then)
		s.Else = r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init = r.loopBound(s.Init)
		s.Limit = r.loopBound(s.Limit)
		if s.Step != nil {
			s.Step = r.loopBound(s.Step)
		}
		s.Stmts = r.loop(s.Stmts, s.Name)
	case *ast.GenericForStmt:
		r.expressions(s.Exprs)
		// Only a lone call is adjusted to the three values that the loop needs.
		if len(s.Exprs) > 1 || !isMultiple(s.Exprs[0]) {
			all := helper(s.Line(), "identity", s.Exprs...)
			all.AdjustRet = false
			s.Exprs = []ast.Expr{all}
		}
		s.Stmts = r.loop(s.Stmts, s.Names...)
	case *ast.FuncDefStmt:
		if s.Name.Func == nil {
			r.function(s.Func, "self")
		} else {
			r.function(s.Func)
		}
	case *ast.ReturnStmt:
		r.expressions(s.Exprs)
	case *ast.BreakStmt:
		r.breaks++
		// A loop must not start with a jump: see opaque.
		return at(s.Line(), &ast.DoBlockStmt{Stmts: []ast.Stmt{declare(s.Line(), []string{"(spare)"}), s}})
	}
	return statement
}

// repeat rewrites a loop whose condition is within the scope of its body.
func (r *rewriter) repeat(s *ast.RepeatStmt) {
	until := &ast.ReturnStmt{Exprs: []ast.Expr{s.Condition}}
	statements := r.loop(append(s.Stmts, at(s.Line(), until)))
	s.Stmts = statements[:len(statements)-1]
	s.Condition = opaque(until.Exprs[0])
}

// loopBound rewrites the start, limit or step of a for loop, which may be a string that holds a number.
func (r *rewriter) loopBound(e ast.Expr) ast.Expr {
	e = r.expression(e)
	if _, isNumber := e.(*ast.NumberExpr); isNumber {
		return e
	}
	return helper(e.Line(), "coerce", single(e))
}

// declaration rewrites a local statement. The compiler takes `local f = function` for `local function f`, in which f is
// already in scope. The parser gives only the second a last line.
func (r *rewriter) declaration(s *ast.LocalAssignStmt) {
	r.expressions(s.Exprs)
	if len(s.Exprs) == 1 && s.LastLine() == 0 {
		if _, isFunction := s.Exprs[0].(*ast.FunctionExpr); isFunction {
			s.Exprs[0] = helper(s.Line(), "identity", s.Exprs[0])
		}
	}
	r.locals = append(r.locals, s.Names...)
}
