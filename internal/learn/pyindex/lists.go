package pyindex

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A ValueList is the literals that an expression lists.
type ValueList struct {
	Values []string
	// Incomplete is set if a part is computed. Extensible is set if a plugin may add to the list.
	Incomplete, Extensible bool
	// Numeric is set if a value is written as a number.
	Numeric bool
}

// Certain returns the list's values, or nil if some values may be missing.
func (l ValueList) Certain() []string {
	if l.Incomplete {
		return nil
	}
	return l.Values
}

func (l *ValueList) add(value string) { l.Values = wording.AppendNew(l.Values, value) }

// ListOf joins the strings of terms, each of which is a list, a sum of lists, a dictionary's keys, or a constant with such a value.
func (x *Index) ListOf(terms ...Term) (list ValueList) {
	for _, t := range terms {
		x.collect(&list, t, 0)
	}
	return list
}

func (x *Index) collect(list *ValueList, t Term, hops int) {
	for _, part := range t.Bare().Split("+") {
		if part.Starts("*") {
			part = part[1:]
		}
		items, isList := part.Items()
		text, isText := part.Words()
		value, isConstant := x.ValueOf(t.With(part))
		switch call := part.Call(); {
		case isText:
			list.add(text)
		case part.Is("None"):
			list.add("None")
		case len(part) == 1 && part[0].Kind == python.Number:
			list.add(part[0].Text)
			list.Numeric = true
		case hops > MaxHops:
			list.Incomplete = true
		case isList:
			for _, item := range items {
				key, _, _ := item.Cut(":")
				x.collect(list, t.With(key), hops+1)
			}
		case slices.Contains([]string{"list", "tuple", "sorted", "set", "frozenset", "Choice"}, call.Name) && len(call.Args) == 1:
			x.collect(list, t.With(call.Args[0]), hops+1)
		case call.Name == "keys" && len(part) > 3:
			x.collect(list, t.With(part[:len(part)-3]), hops+1)
		case isConstant:
			x.collect(list, value, hops+1)
			x.collectAdditions(list, part.Name(), hops+1)
		case len(part) == 3 && part.Name() != "":
			x.collectClassTable(list, t.With(part), hops+1)
		default:
			list.Incomplete = true
		}
	}
}

// collectAdditions adds the values that are later appended to a constant. If a function appends its parameter, a plugin can extend the list.
func (x *Index) collectAdditions(list *ValueList, name string, hops int) {
	for _, f := range x.Files {
		list.Extensible = list.Extensible || f.Exposed[name]
		list.Incomplete = list.Incomplete || slices.ContainsFunc(f.Subscripted[name], Assigns)
		for _, addition := range f.Additions[name] {
			if addition.Name() != "" && len(f.Values[addition.Name()]) == 0 {
				list.Extensible = true
			} else {
				x.collect(list, Term{Expr: addition, File: f}, hops)
			}
		}
	}
}

// Assigns reports whether a statement is an assignment.
func Assigns(statement python.Expr) bool {
	_, _, found := statement.Cut("=")
	return found
}

// collectClassTable adds the keys of Class.TABLE. A plugin can add to such a table. If the class's own file does, the list is incomplete.
func (x *Index) collectClassTable(list *ValueList, name Term, hops int) {
	class, _ := x.AnyDefinition(name.Expr[0].Text, name.File)
	table := ClassAttribute(class, name.Name())
	if len(table) == 0 || ChangesAttribute(class.File, "", name.Name()) {
		list.Incomplete = true
		return
	}
	list.Extensible = true
	items, isList := table.Items()
	if !isList {
		x.collect(list, Term{Expr: table, File: class.File}, hops)
		return
	}
	for _, item := range items {
		key, _, _ := item.Cut(":")
		// An item of the table may be another constant of the same class.
		if value := ClassAttribute(class, key.Name()); len(key) == 1 && len(value) > 0 {
			key = value
		}
		x.collect(list, Term{Expr: key, File: class.File}, hops)
	}
}

// ChangesAttribute reports whether a file has a statement such as OWNER.NAME[key] = value or OWNER.NAME.update(more).
// The owner cls always counts, and an empty owner matches any name.
func ChangesAttribute(f *File, owner, name string) bool {
	for statement := range f.Block.Statements() {
		if len(statement.Expr) < 5 || !statement.Expr[1:].Starts(".", name) {
			continue
		}
		isOwner := owner == "" || statement.Starts(owner) || statement.Starts("cls")
		changes := Assigns(statement.Expr) || slices.Contains(AddingMethods, statement.Call().Name)
		if isOwner && changes {
			return true
		}
	}
	return false
}
