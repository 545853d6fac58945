package memo_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

func TestConcurrentCallersShareOneComputation(t *testing.T) {
	var m memo.Map[string, int64]
	var calls atomic.Int64
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if got := m.Get("key", func() int64 { return calls.Add(1) }); got != 1 {
				t.Errorf("got the result of computation %d", got)
			}
		})
	}
	callers.Wait()
}

func TestFailureIsNotCached(t *testing.T) {
	var m memo.Map[string, int]
	failure := errors.New("failure")
	if _, err := m.Try("key", func() (int, error) { return 0, failure }); !errors.Is(err, failure) {
		t.Errorf("got the error %v", err)
	}
	if _, found := m.Lookup("key"); found {
		t.Error("the failure is cached")
	}
	if got := m.Get("key", func() int { return 7 }); got != 7 {
		t.Errorf("the second attempt gives %d", got)
	}
}

func TestLeastRecentlyUsedValuesAreEvicted(t *testing.T) {
	for uses, want := range map[string]string{
		"a b c d":     "b c d",
		"a b c a d":   "a c d",
		"a b c dd":    "c dd",
		"a b dddd":    "a b",
		"a b c ddd a": "a",
	} {
		m := memo.Map[string, string]{Limit: 3, Cost: func(key, _ string) int { return len(key) }}
		for key := range strings.FieldsSeq(uses) {
			if got := m.Get(key, func() string { return key }); got != key {
				t.Errorf("%s: got %q for %q", uses, got, key)
			}
		}
		kept := m.Values()
		slices.Sort(kept)
		if got := strings.Join(kept, " "); got != want {
			t.Errorf("after %q the map has %q, want %q", uses, got, want)
		}
	}
}

func TestLimitHoldsUnderConcurrentUse(t *testing.T) {
	m := memo.Map[int, int]{Limit: 5}
	var callers sync.WaitGroup
	for caller := range 4 {
		callers.Go(func() {
			for i := range 200 {
				key := (caller + i) % 17
				if got := m.Get(key, func() int { return -key }); got != -key {
					t.Errorf("got %d for %d", got, key)
				}
			}
		})
	}
	callers.Wait()
	if kept := m.Values(); len(kept) != 5 {
		t.Errorf("the map has %d values, want 5", len(kept))
	}
}

func TestEveryCallerGetsThePanic(t *testing.T) {
	var m memo.Map[string, int]
	panicOf := func(compute func() int) (cause any) {
		defer func() { cause = recover() }()
		m.Get("key", compute)
		return nil
	}
	first := panicOf(func() int { panic("broken") })
	second := panicOf(func() int { return 1 })
	if first != "broken" || second != "broken" {
		t.Errorf("got the panics %v and %v", first, second)
	}
}
