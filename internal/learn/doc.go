// Package learn finds the commit of the engine in an image, reads what the engine accepts from its source at that
// commit, and caches the result. It does the same for Dynamo and srt-slurm. A Learner fills the cache with git and the
// network. A Cache only reads the cache, and serves checks.
//
// The evidence about an image gives a list of candidates, best first, and the first candidate that the source has counts:
//
//  1. Exact: the setting engine-commits, or a release or nightly commit in a tag of the engine's makers.
//  2. Likely: a commit in any tag, label, variable or build step, or the release that Dynamo pins.
//  3. Likely: the main branch a day before and a day after the date in the tag, or the image's build date.
//
// The main branch never replaces a release that the source lacks, since releases are cut on side branches.
//
// A Learner and a Cache go through the candidates with the same code. They differ only in how they answer a query.
package learn
