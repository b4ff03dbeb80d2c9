package hook

import (
	"slices"
	"strings"

	"github.com/rulegate/evaluate/engine/internal/analysis/host"
	"github.com/rulegate/evaluate/engine/internal/policy/pack"
	"github.com/rulegate/evaluate/engine/internal/runner/command"
)

// commandFact is a call of evaluate that may be the user's decision.
type commandFact struct {
	// Args omits the program.
	Args []string `json:"args"`
	// Name is the PACK.NAME of a decision or an action, and "" for another subcommand.
	Name string `json:"name"`
	// NeedsUser is set if the pack declares needs_user on the command. UserFlags lists the flags in Args that have it.
	NeedsUser bool     `json:"needs_user"`
	UserFlags []string `json:"user_flags,omitempty"`
}

// findCommandFacts returns the calls of "evaluate install", and those of commands and flags that have needs_user.
func (w *workspace) findCommandFacts(commands []host.Command) (facts []commandFact) {
	for _, shellCommand := range commands {
		fact := commandFact{Args: shellCommand.Argv[1:], Name: shellCommand.Name}
		if shellCommand.Verb != "" {
			fact.NeedsUser, fact.UserFlags = w.lookupNeedsUser(shellCommand)
		}
		isInstall := shellCommand.Program == "evaluate" && slices.Index(fact.Args, "install") == 0
		if isInstall || fact.NeedsUser || len(fact.UserFlags) > 0 {
			facts = append(facts, fact)
		}
	}
	return facts
}

// lookupNeedsUser reports whether a pack's command has needs_user, and returns the flags in its argv that have it.
func (w *workspace) lookupNeedsUser(shellCommand host.Command) (needsUser bool, userFlags []string) {
	declared, err := command.Find(w.Catalog, pack.Verb(shellCommand.Verb), shellCommand.Name)
	if err != nil {
		return false, nil
	}
	for _, arg := range shellCommand.Argv {
		flag, _, _ := strings.Cut(arg, "=")
		name, isFlag := strings.CutPrefix(flag, "--")
		if isFlag && declared.Flags[name].NeedsUser {
			userFlags = append(userFlags, flag)
		}
	}
	return declared.NeedsUser, userFlags
}
