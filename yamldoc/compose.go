package yamldoc

import "strconv"

// A Field is a key and its value.
type Field struct{ Key, Value Node }

// Compose returns a mapping of fields that may come from several files. Each field keeps its position,
// and the mapping gets the position of the node at.
func Compose(at Node, fields []Field) Node {
	composed := at.synthetic(Mapping, "")
	composed.n.composed = &fields
	return composed
}

// TextAt returns a string node that is in no file. The new node borrows the position of the node at.
func TextAt(at Node, text string) Node { return at.synthetic(String, text) }

// IntAt returns an integer node that is in no file. The new node borrows the position of the node at.
func IntAt(at Node, value int) Node { return at.synthetic(Int, strconv.Itoa(value)) }

func (n Node) synthetic(kind Kind, text string) Node {
	made := &node{kind: kind, text: text}
	if n.n != nil {
		made.start = n.n.start
		made.end = n.n.end
	}
	return n.child(made)
}

// Merge returns the mapping under with the fields of the mapping over applied. Nested mappings are merged, and any other value
// replaces the old value. If nullDeletes is set, a null removes the field instead.
func Merge(under, over Node, nullDeletes bool) Node {
	if under.Kind() != Mapping || over.Kind() != Mapping {
		return over
	}
	pending := make(map[string]Field, over.Len())
	for key, value := range over.Fields() {
		pending[key.n.text] = Field{key, value}
	}
	fields := make([]Field, 0, under.Len()+over.Len())
	take := func(field Field) {
		delete(pending, field.Key.n.text)
		if !nullDeletes || field.Value.IsSet() {
			fields = append(fields, field)
		}
	}
	for key, value := range under.Fields() {
		if newer, ok := pending[key.n.text]; !ok {
			fields = append(fields, Field{key, value})
		} else if value.Kind() == Mapping && newer.Value.Kind() == Mapping {
			take(Field{newer.Key, Merge(value, newer.Value, nullDeletes)})
		} else {
			take(newer)
		}
	}
	for key := range over.Fields() {
		if field, ok := pending[key.n.text]; ok {
			take(field)
		}
	}
	return Compose(over, fields)
}

// Map returns a mapping in which each value is replaced with the result of change.
// A field is left out if change returns the zero Node.
func (n Node) Map(change func(key, value Node) Node) Node {
	if n.Kind() != Mapping {
		return n
	}
	fields := make([]Field, 0, n.Len())
	same := true
	for key, value := range n.Fields() {
		changed := change(key, value)
		same = same && changed == value
		if changed.Kind() != Absent {
			fields = append(fields, Field{key, changed})
		}
	}
	if same {
		return n
	}
	return Compose(n, fields)
}
