package validator

// NumberVariables makes a program runnable without pruning any step.
func (p *Program) NumberVariables(inputs []string) { p.numberVariables(inputs) }
