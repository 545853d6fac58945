package enginesource_test

import "testing"

func TestMentionsOfVariables(t *testing.T) {
	checkReadings(t, func(source string) string {
		files := smallest("atom")
		files["atom/kernel.cu"] = source
		v, err := read("atom", files)
		if err != nil {
			t.Fatal(err)
		}
		return variablesText(v)
	}, []reading{
		{"a whole file", "ATOM_A", "ATOM_A"},
		{"names are sorted and given once", " ATOM_B ATOM_A,ATOM_B", "ATOM_A; ATOM_B"},
		{"letters and digits belong to a name", "ATOM_AZaz09_x", "ATOM_AZaz09_x"},
		{"other signs end a name", "ATOM_A@ ATOM_B[ ATOM_C` ATOM_D{ ATOM_E/ ATOM_F:", "ATOM_A; ATOM_B; ATOM_C; ATOM_D; ATOM_E; ATOM_F"},
		{"the end of a longer word", "XATOM_A MY_ATOM_B", ""},
		{"the prefix alone", `f"ATOM_{name}"`, ""},
		{"names that are completed", `f"ATOM_A_{n}" "ATOM_B_" + n 'ATOM_C_' + n "ATOM_D_%d"`, "ATOM_A_*; ATOM_B_*; ATOM_C_*; ATOM_D_*"},
		{"a stem that is not completed", `"ATOM_A_"`, ""},
		{"messages of removal", "ATOM_A has been removed, ATOM_B was removed, ATOM_C has no effect", "ATOM_A no-effect; ATOM_B no-effect; ATOM_C no-effect"},
		{"a message and its test", "if ATOM_A: ATOM_A was removed", "ATOM_A no-effect"},
		{"a further use outweighs the message", "if ATOM_A: ATOM_A was removed; use(ATOM_A)", "ATOM_A"},
	})
}
