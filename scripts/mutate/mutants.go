package main

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A mutant is one fault, written as edits that take effect only while its id is switched on.
type mutant struct {
	id    int
	at    token.Position
	fault string
	edits []edit
	// executed is set once a test has run the mutated code.
	executed bool
}

// An edit replaces a range of a file. In its text, # stands for the mutant's id.
type edit struct {
	start, end int
	text       string
	// width is that of the mutated code. It orders edits that meet at one offset, so that their brackets nest.
	width int
	opens bool
}

func (m *mutant) String() string {
	name := m.at.Filename
	if here, err := os.Getwd(); err == nil {
		name = strings.TrimPrefix(name, here+string(filepath.Separator))
	}
	text := fmt.Sprintf("%s:%d:%d: %s", name, m.at.Line, m.at.Column, m.fault)
	if !m.executed {
		text += " (no test runs it)"
	}
	return text
}

func findMutants(targets []goPackage) ([]*mutant, error) {
	f := &finder{files: token.NewFileSet(), info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	for _, target := range targets {
		imported, err := listPackages("-export", "-deps", target.ImportPath)
		if err != nil {
			return nil, err
		}
		exports := map[string]string{}
		for _, p := range imported {
			exports[p.ImportPath] = p.Export
		}
		var parsed []*ast.File
		for _, name := range target.GoFiles {
			file, err := parser.ParseFile(f.files, filepath.Join(target.Dir, name), nil, 0)
			if err != nil {
				return nil, err
			}
			parsed = append(parsed, file)
		}
		config := types.Config{Importer: importer.ForCompiler(f.files, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
		if _, err := config.Check(target.ImportPath, f.files, parsed, f.info); err != nil {
			return nil, err
		}
		for _, file := range parsed {
			ast.Inspect(file, f.visit)
		}
	}
	return f.found, nil
}

type finder struct {
	files *token.FileSet
	info  *types.Info
	found []*mutant
}

// add records a mutant that puts text before and after a node.
func (f *finder) add(at token.Pos, node ast.Node, fault, before, after string) *mutant {
	start, end := f.files.Position(node.Pos()).Offset, f.files.Position(node.End()).Offset
	m := &mutant{at: f.files.Position(at), fault: fault, edits: []edit{{start, start, before, end - start, true}, {end, end, after, end - start, false}}}
	f.found = append(f.found, m)
	return m
}

func (f *finder) is(expr ast.Expr, kind types.BasicKind) bool {
	return f.info.TypeOf(expr) == types.Typ[kind]
}

func (f *finder) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.GenDecl:
		return n.Tok != token.CONST
	case *ast.ArrayType:
		return false // its length must stay constant
	case *ast.BinaryExpr:
		if f.info.Types[n].Value != nil {
			return false
		}
		f.visitBinary(n)
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			f.add(n.Pos(), n, "! dropped", "(", " != mutantOn(#))")
		}
	case *ast.BasicLit:
		if n.Kind == token.INT && f.is(n, types.Int) {
			f.add(n.Pos(), n, n.Value+" raised by 1", "(", "+mutantOne(#))")
		}
	case *ast.Ident:
		if (n.Name == "true" || n.Name == "false") && f.is(n, types.Bool) {
			f.add(n.Pos(), n, n.Name+" inverted", "(", " != mutantOn(#))")
		}
	case *ast.BlockStmt:
		f.visitStatements(n.List)
	case *ast.CaseClause:
		f.visitStatements(n.Body)
	}
	return true
}

func (f *finder) visitBinary(n *ast.BinaryExpr) {
	ints := f.is(n.X, types.Int) && f.is(n.Y, types.Int)
	switch op := n.Op; {
	case ints && (op == token.LSS || op == token.GEQ):
		f.add(n.OpPos, n.Y, "the bound of "+op.String()+" moved", "((", ")+mutantOne(#))")
	case ints && (op == token.GTR || op == token.LEQ):
		f.add(n.OpPos, n.Y, "the bound of "+op.String()+" moved", "((", ")-mutantOne(#))")
	case ints && (op == token.ADD || op == token.SUB):
		f.add(n.OpPos, n.Y, "+ and - swapped", "((", ")*(1-2*mutantOne(#)))")
	case op == token.EQL, op == token.NEQ, op == token.LSS, op == token.GEQ, op == token.GTR, op == token.LEQ:
		f.add(n.OpPos, n, op.String()+" negated", "((", ") != mutantOn(#))")
	case op == token.LAND, op == token.LOR:
		m := f.add(n.OpPos, n, "&& and || swapped", fmt.Sprintf("mutantLogic(%t != mutantOn(#), ", op == token.LAND), " })")
		m.edits = append(m.edits, edit{f.files.Position(n.OpPos).Offset, f.files.Position(n.Y.Pos()).Offset, ", func() bool { return ", m.edits[0].width, false})
	}
}

func (f *finder) visitStatements(statements []ast.Stmt) {
	for _, statement := range statements {
		removable := false
		switch s := statement.(type) {
		case *ast.AssignStmt:
			removable = s.Tok != token.DEFINE
		case *ast.IncDecStmt:
			removable = true
		case *ast.BranchStmt:
			removable = s.Tok == token.CONTINUE || s.Tok == token.BREAK
		case *ast.ExprStmt:
			removable = !strings.HasPrefix(types.ExprString(s.X), "panic(") // a function may need it as its end
		}
		if removable {
			f.add(statement.Pos(), statement, "statement removed", "if !mutantOn(#) { ", " }")
		}
	}
}
