package yamldoc

import "slices"

// A keyIdentity is equal for keys that Python takes as one: 1, 1.0 and true, but not "1".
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

// resolveFields records repeated keys and folds in the merge keys, which stand at the given indexes.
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
			fields[i], fields[i+1] = key, value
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

// mergedMappings lists what the values of merge keys bring in, the one that wins first.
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

// indexFields spares a large mapping the search for each field.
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
