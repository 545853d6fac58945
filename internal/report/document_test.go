package report_test

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/support/proptest"
)

func TestOneDocumentServesBothFormats(t *testing.T) {
	folded := &report.Document{}
	folded.Lines("hidden")
	d := &report.Document{}
	d.Heading(2, "Bump")
	d.Paragraph(report.Text("Image of ").Codes([]string{"a", "b", "c", "d"}, 2).Text(" and ").Codes([]string{"e", "f", "g"}, 2))
	d.List(report.List{Title: report.Text("Moved"), Items: append([]report.Item{report.Group("x", "1 -> 2")}, report.Items("y", "z")...), Limit: 1})
	d.Table(report.Table{Header: []string{"Name", "GPUs"}, Rows: [][]string{{"集群", "128"}, {" a", "8"}}, RightAligned: []int{1}})
	d.Fold("1 other", folded)
	d.CodeBlock("diff", "+```")
	// Empty elements leave no trace.
	d.List(report.List{Title: report.Text("Nothing")})
	d.Table(report.Table{Header: []string{"Nothing"}})
	d.Fold("Nothing", &report.Document{})

	wantText := []string{
		"Bump",
		"Image of a, b and 2 more and e, f and g",
		"Moved:\n  x\n    1 -> 2\n  and 2 more; --format json lists them all",
		"Name  GPUs\n集群   128\n a       8",
		"1 other; --format json lists them all",
		"+```\n",
	}
	if got := d.Text(); got != strings.Join(wantText, "\n\n") {
		t.Errorf("the text is:\n%s", got)
	}
	wantMarkdown := []string{
		"## Bump",
		"Image of `a`, `b` and 2 more and `e`, `f` and `g`",
		"**Moved**\n- x\n  - 1 -> 2",
		"<details><summary>2 more</summary>\n\n- y\n- z\n\n</details>",
		"| Name | GPUs |\n|---|--:|\n| 集群 | 128 |\n| \u2003a | 8 |",
		"<details><summary>1 other</summary>\n\n- hidden\n\n</details>",
		"``````diff\n+```\n``````\n",
	}
	if got := d.Markdown(); got != strings.Join(wantMarkdown, "\n\n") {
		t.Errorf("the Markdown is:\n%s", got)
	}
}

func TestALinkShowsItsAddress(t *testing.T) {
	const address = "https://a.example/compare/1...2"
	d := &report.Document{}
	d.Paragraph(report.Text("See ").Link(address))
	tags, visible := renderHTML(t, d)
	if !slices.Contains(tags, `<a href="`+address+`">`) || visible != "See"+address || d.Text() != "See "+address+"\n" {
		t.Errorf("the Markdown is %q, and the text is %q", d.Markdown(), d.Text())
	}
}

func TestOrdinaryTextIsNotEscaped(t *testing.T) {
	for _, text := range []string{
		"32..1024 -> 32..256",
		"error[image-floating]: SGLANG_SET_CPU_AFFINITY",
		"--fix mends #1664",
		"acme/serve:v1@sha256:0123",
		"tp <= 8 && ep > 1",
		"0.5.12 is older",
	} {
		if got := report.EscapeMarkdown(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestMentionsAreBroken(t *testing.T) {
	body := &report.Document{}
	body.Paragraph(report.Text("ask @").Text("team or (@sha256:1)"))
	d := &report.Document{}
	d.Fold("</summary>@team", body)
	if got := d.Markdown(); regexp.MustCompile(`@\w`).MatchString(got) || strings.Count(got, "</summary>") != 1 {
		t.Errorf("the Markdown is:\n%s", got)
	}
}

func TestLongMarkdownIsBounded(t *testing.T) {
	d := &report.Document{}
	d.Table(report.Table{Rows: slices.Repeat([][]string{{"cell"}}, 1000), MaxBytes: 100})
	d.List(report.List{Items: report.Items(slices.Repeat([]string{"item"}, 1000)...), Limit: 5})
	got := d.Markdown()
	for part, want := range map[string]int{"| cell |": 9, "991 more rows": 1, "- item": 105, "<summary>995 more": 1, "and 895 more": 1} {
		if n := strings.Count(got, part); n != want {
			t.Errorf("%q appears %d times, and should appear %d times", part, n, want)
		}
	}
}

// markupPieces are the characters and words that have a meaning in Markdown, in a terminal or in GitHub's log.
var markupPieces = slices.Concat(
	strings.Split("\\`*_~[]()<>&#+-=|!:;.@$/ \t\n\r\x1b\u202ea1é", ""),
	[]string{"    ", "```", "<b>", "</b>", "<!--", "&amp;", "&#35;", "[a](b)", "[a]: b", "[x] "},
	[]string{"https://a.example", "www.a.example", "a@b.example", "@sha256:", "::", "##["},
)

// TestTextStaysText renders random markup in every position, and parses the result with an independent Markdown parser.
// The HTML must have the same elements as for harmless text, and must show the given text.
func TestTextStaysText(t *testing.T) {
	wantTags, _ := renderHTML(t, documentWith("a", "b"))
	markup := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(markupPieces), 1, 6), func(pieces []string) string { return strings.Join(pieces, "") })
	proptest.Check(t, func(rt *rapid.T) {
		for range 30 {
			text := markup.Draw(rt, "text")
			code := markup.Draw(rt, "code")
			d := documentWith(text, code)
			tags, visible := renderHTML(t, d)
			if !slices.Equal(tags, wantTags) {
				rt.Fatalf("the elements are %v in:\n%s", tags, d.Markdown())
			}
			if want := withoutSpaces(report.Plain(text)); strings.Count(visible, want) < 5 {
				rt.Fatalf("%q is not shown everywhere in %q", want, visible)
			}
			if unsafe := regexp.MustCompile(`(?m)[\x1b\r\x{202e}]|##\[|^\s*::`); unsafe.MatchString(d.Text()) {
				rt.Fatalf("a terminal or a log would interpret %q", d.Text())
			}
		}
	})
}

func documentWith(text, code string) *report.Document {
	d := &report.Document{}
	d.Paragraph(report.Text(text))
	d.Paragraph(report.Text("a").Text(text).Code(code).Code(code).Text(text))
	d.Paragraph(report.Text(text).Link("https://a.example/b_c").Text(text).Link("https://a.example/b").Link("https://a.example/c").Code(code))
	d.Paragraph(report.Text("a").Link("https://a.example/" + text + " ").Link("javascript:" + code))
	d.Heading(2, text+" a")
	d.List(report.List{Title: report.Text("a " + text), Items: []report.Item{report.Group(text, text)}})
	d.List(report.List{Title: report.Code("a" + code), Items: []report.Item{{Line: report.Code(code), Children: report.Items(text)}}})
	d.Table(report.Table{Header: []string{text, "a"}, Rows: [][]string{{"a", text}}})
	d.CodeBlock("diff", code)
	return d
}

// renderHTML returns the HTML tags that a document's Markdown gives, other than those of code spans, and the visible text.
func renderHTML(t *testing.T, d *report.Document) (tags []string, visible string) {
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(d.Markdown()), &page); err != nil {
		t.Fatal(err)
	}
	tag := regexp.MustCompile(`<[^>]*>`)
	tags = slices.DeleteFunc(tag.FindAllString(page.String(), -1), func(name string) bool { return strings.HasSuffix(name, "code>") })
	return tags, withoutSpaces(html.UnescapeString(tag.ReplaceAllString(page.String(), "")))
}

func withoutSpaces(text string) string {
	return strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "\u200b", "")
}
