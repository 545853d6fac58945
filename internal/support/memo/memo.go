// Package memo computes values once.
package memo

import (
	"maps"
	"sync"
)

// A Map computes the value for each key once. The zero Map is ready, and safe for concurrent use.
type Map[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

// Get returns the key's value, which the first caller's compute supplies. Other keys need not wait for it.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	m.mu.Lock()
	value, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[K]func() V{}
		}
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}

// Values returns all values so far, in no order.
func (m *Map[K, V]) Values() []V {
	m.mu.Lock()
	getters := maps.Clone(m.values)
	m.mu.Unlock()
	values := make([]V, 0, len(getters))
	for _, get := range getters {
		values = append(values, get())
	}
	return values
}
