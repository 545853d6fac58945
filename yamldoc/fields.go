package yamldoc

import "slices"

// A keyIdentity is equal for keys that a Python dict treats as the same key, such as 1, 1.0 and true. The string "1" is another key.
type keyIdentity struct {
	kind Kind
	text string
}

func identify(key *node) keyIdentity {
	switch key.kind {
	case Null:
		return keyIdentity{kind: Null}
	case Bool, Int, Float:
		return keyIdentity{Int, Node{n: key}.canonicalNumber()}
	default:
		return keyIdentity{key.kind, key.text}
	}
}

// resolveFields returns a mapping's keys and values with repeated keys removed and merge keys applied.
// It records the repeated keys. mergeKeys are the indexes of the << keys.
func (b *builder) resolveFields(mapping *node, mergeKeys []int) []*node {
	items := mapping.items
	var merges []*node
	fields := make([]*node, 0, len(items))
	index := make(map[keyIdentity]int, len(items)/2)
	for at := 0; at < len(items); at += 2 {
		key := items[at]
		value := items[at+1]
		identity := identify(key)
		switch i, repeated := index[identity]; {
		case len(merges) < len(mergeKeys) && mergeKeys[len(merges)] == at:
			merges = append(merges, value)
		case key.kind >= List:
			b.failAt(key, "a key is "+key.kind.String()+", which cannot be loaded", "quote the text if its brackets are meant literally")
		case repeated:
			b.duplicates = append(b.duplicates, duplicate{fields[i], key, fields[i+1], mapping})
			fields[i] = key
			fields[i+1] = value
		default:
			index[identity] = len(fields)
			fields = append(fields, key, value)
		}
	}
	for _, merged := range b.mergedMappings(merges) {
		b.merged += len(merged.items) / 2
		if b.merged > maxMergedFields {
			b.fail(mergedFault(int(items[mergeKeys[0]].start)))
			break
		}
		for pair := range slices.Chunk(merged.items, 2) {
			identity := identify(pair[0])
			if _, overridden := index[identity]; !overridden {
				index[identity] = len(fields)
				fields = append(fields, pair...)
				b.bytes += nodeBytes / 2
			}
		}
	}
	return fields
}

// mergedMappings returns the mappings that the values of << keys refer to, highest precedence first.
func (b *builder) mergedMappings(merges []*node) (mappings []*node) {
	for _, value := range slices.Backward(merges) {
		if value.kind == List {
			mappings = append(mappings, value.items...)
		} else {
			mappings = append(mappings, value)
		}
	}
	for _, mapping := range mappings {
		if mapping.kind != Mapping {
			b.failAt(mapping, "<< merges "+mapping.kind.String()+", which cannot be loaded", "give << an alias to a mapping, or a list of them")
			return nil
		}
	}
	return mappings
}

// indexFields builds an index by name for a large mapping, so that finding a field needs no linear search.
func (b *builder) indexFields(mapping *node) {
	const large = 128
	if len(mapping.items)/2 < large {
		return
	}
	mapping.byName = make(map[string]int, len(mapping.items)/2)
	for i := len(mapping.items) - 2; i >= 0; i -= 2 {
		mapping.byName[mapping.items[i].text] = i
	}
	b.bytes += nodeBytes / 4 * len(mapping.items)
}
