package yamldoc

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestEqualBlocksAreParsedOnce(t *testing.T) {
	var cache Cache
	before := NewFile("a.yaml", "a: 1\nb: {c: 2}\n", &cache).Blocks(Mapping)[1].Value()
	after := NewFile("a.yaml", "a: 1000\nb: {c: 2}\n", &cache).Blocks(Mapping)[1].Value()
	if before.n != after.n || cache.treeCount() != 1 {
		t.Errorf("%d blocks were parsed, want only the shared one", cache.treeCount())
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
		if cache.parse("used: 1") != used || cache.treeCount() > 9 {
			t.Fatalf("after %d texts the cache has %d trees, or has lost the tree in use", id+1, cache.treeCount())
		}
	}
	if cache.parse("unused: 1") == unused {
		t.Error("the cache has kept what was not used")
	}
}

func TestTextLargerThanCacheDisplacesNothing(t *testing.T) {
	var cache Cache
	small := cache.parse("a: 1")
	huge := cache.parse("[" + strings.Repeat("a,", cacheBytes/nodeBytes) + "]")
	if huge.fault != nil || cache.treeCount() != 1 || cache.parse("a: 1") != small {
		t.Errorf("the cache holds %d texts", cache.treeCount())
	}
}

func (c *Cache) treeCount() int { return len(c.trees.Values()) }

// treeBytes returns the memory that the cached trees take, without their texts.
func (c *Cache) treeBytes() (total int) {
	for _, t := range c.trees.Values() {
		total += t.bytes
	}
	return total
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
	b.ReportMetric(float64(cache.treeBytes())/1e6, "MB-of-trees")
}
