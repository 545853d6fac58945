package launch

// Supplied returns the flags that srt-slurm or Dynamo's worker may add to the launch's own. A * matches any text.
func (l Launch) Supplied() []string { return l.supplied }
