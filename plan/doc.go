// Package plan computes the jobs that changelog entries start, as upstream's planner does.
//
// A rule requires lint.Plan to get the [Plan] of the change's new entries. Each [Job] refers
// to its row, its entry and, through [Job.Binding], its recipe. [Total] counts jobs and GPUs, and
// [CurveUpdates] says what the jobs do to the published results. [Make] plans any other set of entries.
package plan
