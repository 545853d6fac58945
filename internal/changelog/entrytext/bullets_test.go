package entrytext_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/internal/changelog/entrytext"
)

func TestAnyAddedWordEndsADraft(t *testing.T) {
	for _, bullet := range []string{
		"Image change in a, b: acme/a:v1.0 -> nvcr.io#acme/a:v2.0",
		"Concurrency changes in a: 8k1k TP8/EP8 DP-attn: 32..1024 -> [32, 48]",
		"Other changes in a and 4 more: recipe r.yaml page-size: 32 -> 64; script run.sh is edited",
		"New config a: acme/Demo on cluster:h200-lab with acme/a:v1; benchmark points on 1k1k and 8k1k",
		entrytext.SiblingBullet([]string{"a", "b"}),
	} {
		if !entrytext.IsDrafted(bullet) {
			t.Errorf("%q is not taken for a draft", bullet)
		}
		remarks := []string{
			"，修复了卡死", "修复", "。", "-исправлено", "🎉", " (see the thread)", ", which fixes the hang", ". Faster", "; it is faster",
		}
		for _, words := range remarks {
			if entrytext.IsDrafted(bullet + words) {
				t.Errorf("%q is taken for a draft", bullet+words)
			}
		}
	}
}
