// Package memo is the in-memory cache. It computes a value once for each key, and can bound the memory that the values take.
package memo

import (
	"container/list"
	"maps"
	"sync"
)

// A Map caches a value for each key. The zero Map is ready, keeps every value, and is safe for concurrent use.
type Map[K comparable, V any] struct {
	// Limit bounds the total cost of the values, unless it is 0. The least recently used values are evicted first.
	// Limit and Cost must not change once the Map is in use.
	Limit int
	// Cost returns a value's share of Limit, such as its size in bytes. If Cost is nil, each value costs 1.
	Cost func(K, V) int

	mu      sync.Mutex
	entries map[K]*entry[K, V]
	// recency lists the computed entries of a Map with a Limit, the most recently used first.
	recency   list.List
	totalCost int
}

type entry[K comparable, V any] struct {
	key K
	// computing is done once the entry's value, error or panic is set.
	computing sync.WaitGroup
	value     V
	err       error
	panicked  any

	cost int
	// element is the entry's position in Map.recency, or nil if the entry is not listed there.
	element *list.Element
}

// result waits until the entry is computed. If the computation panicked, every caller gets that panic.
func (e *entry[K, V]) result() (V, error) {
	e.computing.Wait()
	if e.panicked != nil {
		panic(e.panicked)
	}
	return e.value, e.err
}

// Get returns the value of a key, and calls compute if the Map lacks the key. Calls for other keys do not wait for compute.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	value, _ := m.Try(key, func() (V, error) { return compute(), nil })
	return value
}

// Try is Get for a computation that can fail. A failure is not cached, so the next call computes the value again.
func (m *Map[K, V]) Try(key K, compute func() (V, error)) (V, error) {
	m.mu.Lock()
	e := m.use(key)
	isNew := e == nil
	if isNew {
		e = m.insert(key)
	}
	m.mu.Unlock()
	if isNew {
		m.fill(e, compute)
	}
	return e.result()
}

// Lookup returns the cached value of a key, and reports whether there is such a value.
func (m *Map[K, V]) Lookup(key K) (value V, found bool) {
	m.mu.Lock()
	e := m.use(key)
	m.mu.Unlock()
	if e == nil {
		return value, false
	}
	value, err := e.result()
	return value, err == nil
}

// Values returns the cached values, in no order.
func (m *Map[K, V]) Values() []V {
	m.mu.Lock()
	entries := maps.Clone(m.entries)
	m.mu.Unlock()
	values := make([]V, 0, len(entries))
	for _, e := range entries {
		if value, err := e.result(); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// use returns the entry of a key, or nil, and marks the entry as the most recently used. The caller must have locked the Map.
func (m *Map[K, V]) use(key K) *entry[K, V] {
	e := m.entries[key]
	if e != nil && e.element != nil {
		m.recency.MoveToFront(e.element)
	}
	return e
}

// insert adds an entry whose value is not computed yet. The caller must have locked the Map.
func (m *Map[K, V]) insert(key K) *entry[K, V] {
	e := &entry[K, V]{key: key}
	e.computing.Add(1)
	if m.entries == nil {
		m.entries = map[K]*entry[K, V]{}
	}
	m.entries[key] = e
	return e
}

// fill computes the value of a new entry. It calls compute directly, since storing the function would allocate at every Get.
func (m *Map[K, V]) fill(e *entry[K, V], compute func() (V, error)) {
	defer func() {
		e.panicked = recover()
		e.computing.Done()
		if e.panicked != nil {
			panic(e.panicked) // raised from here, the panic keeps its original stack trace
		}
	}()
	e.value, e.err = compute()
	if e.err != nil {
		m.forget(e.key)
	} else if m.Limit > 0 {
		m.charge(e)
	}
}

func (m *Map[K, V]) forget(key K) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.entries, key)
}

// charge adds the cost of a newly computed value to the total, and evicts values until the total is within the limit.
// A value that exceeds the limit by itself is dropped, and evicts no other value.
func (m *Map[K, V]) charge(e *entry[K, V]) {
	e.cost = 1
	if m.Cost != nil {
		e.cost = m.Cost(e.key, e.value)
	}
	if e.cost > m.Limit {
		m.forget(e.key)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	e.element = m.recency.PushFront(e)
	m.totalCost += e.cost
	for m.totalCost > m.Limit {
		oldest := m.recency.Remove(m.recency.Back()).(*entry[K, V])
		delete(m.entries, oldest.key)
		m.totalCost -= oldest.cost
	}
}
