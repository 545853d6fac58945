package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sweeplint/sweeplint/internal/report"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

func (a *app) resolveCommand() *cobra.Command {
	var registries registryFlags
	var format string
	cmd := &cobra.Command{
		Use:   "resolve IMAGE...",
		Short: "Print images' index digests and platforms",
		Long: `Print the top-level digest of each image: its index, where it has one.

Exit status: 0 if all are found, 1 if one is absent or denied, 2 if a registry is unavailable.`,
		Example: `  sweeplint resolve vllm/vllm-openai:v0.21.0
  sweeplint resolve --format json 'nvcr.io#nvidia/tensorrt-llm/release:1.3.0rc14'`,
		Args: takes(1, -1),
		RunE: func(cmd *cobra.Command, images []string) error { return a.resolve(cmd, images, registries, format) },
	}
	registries.add(cmd)
	choiceFlag(cmd, &format, "format", "the output format", "text", "json")
	return cmd
}

// A resolved is the registry's answer for one image, in the output of sweeplint resolve.
type resolved struct {
	Image     string      `json:"image"`
	Status    lint.Status `json:"status"`
	Digest    string      `json:"digest"`
	MediaType string      `json:"media_type"`
	Platforms []string    `json:"platforms"`
	Reason    string      `json:"reason,omitempty"`
	// TagDigest is the digest that the tag points to, if the image is written as tag@digest and the two disagree.
	TagDigest string `json:"tag_digest,omitempty"`
}

func (a *app) resolve(cmd *cobra.Command, images []string, registries registryFlags, format string) error {
	queries := make([]lint.Query, len(images))
	for i, text := range images {
		image, err := imageref.Parse(text)
		if err != nil {
			return fmt.Errorf("%q is no image reference: %w", text, err)
		}
		queries[i] = lint.Query{Image: image, Platforms: true}
		// A registry that the user names on the command line is allowed without --allow-registry.
		registries.allow = append(registries.allow, image.Registry())
	}
	cfg, err := workspace.ReadConfig(cmd.Context(), a.open)
	if err != nil {
		return err
	}
	resolver, err := registries.resolver(a, cfg.Registries)
	if err != nil {
		return err
	}
	// For an image written as tag@digest, the tag is looked up too, because the tag may point to a different digest.
	tags := map[int]int{} // the index of the tag's query, by the index of the image
	for i, query := range queries {
		if query.Image.Tag != "" && query.Image.Digest != "" {
			tags[i] = len(queries)
			queries = append(queries, lint.TagQuery(query.Image))
		}
	}
	answers := resolver.Resolve(cmd.Context(), queries)
	all := make(resolvedImages, len(images))
	for i, image := range images {
		answer := answers[i]
		all[i] = resolved{
			Image:     image,
			Status:    answer.Status,
			Digest:    answer.Digest,
			MediaType: answer.MediaType,
			Platforms: answer.Platforms(),
			Reason:    answer.Reason,
		}
		if tag, asked := tags[i]; asked && answers[tag].Digest != answer.Digest {
			all[i].TagDigest = answers[tag].Digest
		}
		a.status = max(a.status, exitStatus(answer.Status))
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	return a.print(format, all)
}

// resolvedImages is the output of sweeplint resolve.
type resolvedImages []resolved

func (all resolvedImages) Document() *report.Document {
	var items []report.Item
	for _, r := range all {
		items = append(items, report.Group(r.Image, r.details()...))
	}
	d := &report.Document{}
	d.List(report.List{Items: items})
	return d
}

func (r resolved) details() []string {
	lines := []string{fmt.Sprintf("%s: %s", r.Status, r.Reason)}
	if r.Status == lint.Found {
		platforms := cmp.Or(strings.Join(r.Platforms, ", "), "not stated")
		lines = []string{"digest:     " + r.Digest, "media type: " + r.MediaType, "platforms:  " + platforms}
	}
	if r.TagDigest != "" {
		lines = append(lines, "the tag points to "+r.TagDigest)
	}
	return lines
}

func exitStatus(status lint.Status) int {
	switch status {
	case lint.Found:
		return 0
	case lint.Unavailable:
		return ExitTrouble
	default:
		return ExitFindings
	}
}
