package srt_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

const manyVariants = "base: {n: 0}\nzip_override_z: {n: [1, 2, 3]}\noverride_tp-8: {n: 4}\noverride_abab: {n: [5]}\nnotes: {n: 6}\n"

func TestWhatASelectorPicks(t *testing.T) {
	const zipped = "zip_override_z[0] zip_override_z[1] zip_override_z[2]"
	for _, c := range []struct{ field, selector, want string }{
		{"srt-recipe", "", "override_abab override_tp-8 " + zipped},
		{"srt-recipe", "base", "base"},
		{"srt-recipe", "override_tp-8", "override_tp-8"},
		{"srt-recipe", "override_*", "override_abab override_tp-8"},
		{"srt-recipe", "override_*ab", "override_abab"},
		{"srt-recipe", "override_*b*b**", "override_abab"},
		{"srt-recipe", "override_*8", "override_tp-8"},
		{"srt-recipe", "override_????", "override_abab override_tp-8"},
		{"srt-recipe", "zip_override_?", zipped},
		{"srt-recipe", "zip_override_z[0]", "zip_override_z[0]"},
		{"srt-recipe", "zip_override_z[1]", "zip_override_z[1]"},
		{"CONFIG_FILE", "zip_override_z", zipped},
		{"CONFIG_FILE", "*", "override_abab override_tp-8 " + zipped},
		{"CONFIG_FILE", "*verride_a*", "override_abab"},
		{"CONFIG_FILE", "*[0]", "zip_override_z[0]"},
	} {
		if got := sweeptest.VariantNames(sweeptest.PickVariants(t, manyVariants, c.field, c.selector)); got != c.want {
			t.Errorf("%s %q picks %q, want %q", c.field, c.selector, got, c.want)
		}
	}
}

func TestSelectorsThatPickNothing(t *testing.T) {
	all := []string{"override_abab", "override_tp-8", "zip_override_z[0]", "zip_override_z[1]", "zip_override_z[2]"}
	check := func(field, selector, want string) {
		_, err := sweeptest.PickVariants(t, manyVariants, field, selector)
		if e, ok := errors.AsType[*srt.SelectorError](err); !ok || e.Error() != want || !slices.Equal(e.Variants, all) {
			t.Errorf("%s %s gives %#v, want %q with all variants", field, selector, err, want)
		}
	}
	for _, selector := range []string{
		"override_ab", "override_???", "override_?????", "override_*a", "override_ab*bab", "override_*?????",
		"zip_override_z[3]", "zip_override_z[10]",
	} {
		check("srt-recipe", selector, "the file has no variant "+selector)
	}
	for _, selector := range []string{
		"notes", "*", "override_", "zip_override_[0]", "override_a.b", "override_abab[0]", "zip_override_z", "zip_override_*[0]",
		"zip_override_z[0", "zip_override_z[]", "zip_override_z[-1]", "zip_override_z[a]", "zip_override_z[2147483648]",
	} {
		check("srt-recipe", selector, selector+" is not a selector")
	}
	for _, selector := range []string{"notes", "override_abab[0]", "?override_abab", "verride_*"} {
		check("CONFIG_FILE", selector, "the file has no variant "+selector)
	}
}

func TestFilesThatGiveNoVariant(t *testing.T) {
	for _, c := range []struct {
		text, selector string
		want           error
	}{
		{"a: [", "", srt.ErrBrokenRecipe},
		{"[a]", "", srt.ErrNoMapping},
		{"base: text", "base", srt.ErrNoMapping},
		{"base: {}\noverride_a: [1]", "override_a", srt.ErrNoMapping},
		{"name: a", "base", srt.ErrNoBase},
	} {
		if _, err := sweeptest.PickVariants(t, c.text, "srt-recipe", c.selector); !errors.Is(err, c.want) {
			t.Errorf("%q gives %v, want %v", c.text, err, c.want)
		}
	}
	for _, name := range []string{"", "absent.yaml"} {
		if _, err := (sweeptest.Repo{sweeptest.MasterPath: "{}"}).Load(t).Recipes(sweep.RecipeRef{Path: name}); !errors.Is(err, srt.ErrNoRecipeFile) {
			t.Errorf("%q gives %v", name, err)
		}
	}
}

func TestABaseAloneIsTheFilesRecipe(t *testing.T) {
	if got := sweeptest.VariantNames(sweeptest.PickVariants(t, "base: {n: 1}", "srt-recipe", "")); got != "base" {
		t.Errorf("the variants are %q", got)
	}
}

func TestWhatAVariantHolds(t *testing.T) {
	const text = "schema: 2\nbase: {a: 0, b: 0}\nzip_override_z: {a: [1, null], c: [[3]], d: {e: [4, 5], f: 6}}\n"
	for _, c := range []struct{ field, selector, want string }{
		{"srt-recipe", "base", "{schema: 2, a: 0, b: 0}"},
		{"srt-recipe", "zip_override_z[0]", "{schema: 2, a: 1, b: 0, c: [3], d: {e: 4, f: 6}}"},
		{"srt-recipe", "zip_override_z[1]", "{schema: 2, b: 0, c: [3], d: {e: 5, f: 6}}"},
		{"CONFIG_FILE", "zip_override_z[1]", "{schema: 2, a: 0, b: 0, c: [3], d: {e: 5, f: 6}}"},
	} {
		recipes, err := sweeptest.PickVariants(t, text, c.field, c.selector)
		if err != nil {
			t.Fatal(err)
		}
		got := recipes[0].Node().Canonical()
		want := sweeptest.PlainRecipe(t, c.want).Node().Canonical()
		if got != want {
			t.Errorf("%s %s is %s, want %s", c.field, c.selector, got, want)
		}
	}
}

func TestNullInTheBaseReplacesADefault(t *testing.T) {
	row := sweeptest.SingleNodeRow(t, "vllm", "tp: 1", "schema: 2\nbase: {a: null}\noverride_a: {}\n", "{a: 1, b: 1}")
	variants, err := row.Variants(row.Recipes[0])
	if err != nil {
		t.Fatal(err)
	}
	got := variants[0].Node().Canonical()
	want := sweeptest.PlainRecipe(t, "{schema: 2, a: null, b: 1}").Node().Canonical()
	if got != want {
		t.Errorf("the variant is %s, want %s", got, want)
	}
}

func TestZipErrorBlamesTheOddList(t *testing.T) {
	for _, c := range []struct{ block, want, at string }{
		{"{a: 1}", "has no list to make variants from", "zip_override_z"},
		{"{a: [1, 2], b: []}", "has an empty list under b", "[]"},
		{"{a: [1, 2], b: [1, 2, 3]}", "has 3 values under b and 2 under a", "[1, 2, 3]"},
		{"{a: [1, 2], b: [1, 2, 3], deep: {c: [4, 5, 6]}}", "has 2 values under a and 3 under c", "[1, 2]"},
		{"{a: [1], b: [1], c: [1, 2], d: [1, 2, 3]}", "has 3 values under d and 2 under c", "[1, 2, 3]"},
	} {
		_, err := sweeptest.PickVariants(t, "base: {}\nzip_override_z: "+c.block, "srt-recipe", "")
		e, ok := errors.AsType[*srt.ZipError](err)
		if !ok {
			t.Fatalf("%s gives %v", c.block, err)
		}
		if e.Error() != "zip_override_z "+c.want || e.At.Text() != c.at {
			t.Errorf("%+v: got %q at %s", c, e, e.At.Text())
		}
	}
}

func TestAFaultyZipBlockIsNotOfferedAsAVariant(t *testing.T) {
	_, err := sweeptest.PickVariants(t, "base: {}\noverride_a: {}\nzip_override_z: {n: []}", "srt-recipe", "override_b")
	if e, ok := errors.AsType[*srt.SelectorError](err); !ok || !slices.Equal(e.Variants, []string{"override_a"}) {
		t.Errorf("the error is %#v", err)
	}
}
