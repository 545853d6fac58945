package yamldoc

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func TestEqualBlocksAreParsedOnce(t *testing.T) {
	var cache Cache
	before := NewFile("a.yaml", "a: 1\nb: {c: 2}\n", &cache).Blocks(Mapping)[1].Value()
	after := NewFile("a.yaml", "a: 1000\nb: {c: 2}\n", &cache).Blocks(Mapping)[1].Value()
	if before.n != after.n || len(cache.byText) != 1 {
		t.Errorf("%d blocks were parsed, want only the shared one", len(cache.byText))
	}
	if at := after.Get("c").Span(); at.Text() != "2" {
		t.Errorf("the shared node stands at %q", at.Text())
	}
}

// bulky returns a text that takes an eighth of the cache and is quick to parse.
func bulky(id int) string { return fmt.Sprintf("v: %d\n#%s", id, strings.Repeat("x", cacheBytes/8)) }

func TestCacheForgetsWhatWasUsedLongestAgo(t *testing.T) {
	var cache Cache
	used := cache.parse("used: 1")
	unused := cache.parse("unused: 1")
	for id := range 9 {
		cache.parse(bulky(id))
		if cache.parse("used: 1") != used || cache.bytes > cacheBytes {
			t.Fatalf("after %d texts the cache holds %d bytes, or has lost what is in use", id+1, cache.bytes)
		}
	}
	if cache.parse("unused: 1") == unused {
		t.Error("the cache has kept what was not used")
	}
}

func TestTextLargerThanCacheDisplacesNothing(t *testing.T) {
	var cache Cache
	small := cache.parse("a: 1")
	if huge := cache.parse("[" + strings.Repeat("a,", cacheBytes/nodeBytes) + "]"); huge.fault != nil || len(cache.byText) != 1 || cache.parse("a: 1") != small {
		t.Errorf("the cache holds %d texts", len(cache.byText))
	}
}

func TestCacheKeepsCountUnderConcurrentUse(t *testing.T) {
	var cache Cache
	var workers sync.WaitGroup
	for worker := range 4 {
		workers.Go(func() {
			for id := range 4 {
				cache.parse(bulky(2*worker + id))
			}
		})
	}
	workers.Wait()
	sum := 0
	for _, element := range cache.byText {
		sum += element.Value.(*cached).bytes
	}
	if sum != cache.bytes || sum > cacheBytes || cache.recency.Len() != len(cache.byText) {
		t.Errorf("the cache counts %d bytes, and holds %d", cache.bytes, sum)
	}
}

// BenchmarkCacheMemory reports what a cache retains after edits of a master
// of 500 kB in which every config has an alias, so that each edit parses all.
func BenchmarkCacheMemory(b *testing.B) {
	var cache Cache
	master := strings.ReplaceAll(generatedMaster(b, 500_000), "runner: a1", "runner: *runner")
	edit := 0
	for b.Loop() {
		edit++
		NewFile("a.yaml", fmt.Sprintf("edited: &runner a%d\n%s", edit, master), &cache).Blocks(Mapping)
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "MB-retained")
	b.ReportMetric(float64(cache.bytes)/1e6, "MB-counted")
}
