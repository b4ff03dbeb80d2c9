package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (s *scope) evalScript(text, stdin string) string {
	file, err := parseScript(text)
	if err != nil {
		s.setError(err)
		return unknown
	}
	s.consumeSteps(len(text) / 100)
	return s.evalStatements(file.Stmts, stdin)
}

func (s *scope) evalStatements(statements []*syntax.Stmt, stdin string) (stdout string) {
	for _, statement := range statements {
		stdout = limitLength(stdout + s.evalStatement(statement, stdin))
	}
	return stdout
}

func (s *scope) evalStatement(statement *syntax.Stmt, stdin string) string {
	if statement == nil || !s.consumeSteps(1) {
		return ""
	}
	streams := redirectedStreams{stdin: stdin}
	for _, redirect := range statement.Redirs {
		s.applyRedirect(redirect, &streams)
	}
	if statement.Background {
		s = s.newSubshell()
	}
	stdout := s.evalStatementCommand(statement, streams.stdin)
	if streams.stdoutPath != "" {
		s.writtenTexts[streams.stdoutPath] = limitLength(streams.previousText + stdout)
	}
	return stdout
}

// redirectedStreams is the result of a statement's redirects.
type redirectedStreams struct {
	stdin string
	// stdoutPath is the file that receives the standard output, or "". previousText is its content if it is appended to.
	stdoutPath, previousText string
}

func (s *scope) evalStatementCommand(statement *syntax.Stmt, stdin string) string {
	switch command := statement.Cmd.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return s.evalCall(command, stdin)
	case *syntax.BinaryCmd:
		if command.Op == syntax.Pipe || command.Op == syntax.PipeAll {
			piped := s.newSubshell().evalStatement(command.X, stdin)
			return s.newSubshell().evalStatement(command.Y, piped)
		}
		return s.evalStatements([]*syntax.Stmt{command.X, command.Y}, stdin)
	case *syntax.Subshell:
		return s.newSubshell().evalStatements(command.Stmts, stdin)
	case *syntax.FuncDecl:
		s.newSubshell().evalStatement(command.Body, unknown)
		return ""
	case *syntax.DeclClause:
		s.assignVariables(command.Args)
		return ""
	case *syntax.ForClause:
		if loop, isWordLoop := command.Loop.(*syntax.WordIter); isWordLoop {
			s.unrollLoop(loop, command.Do, stdin)
			return unknown
		}
	}
	s.evalNestedStatements(statement.Cmd, stdin)
	return unknown
}

// evalNestedStatements evaluates the outermost statements in node, including those of command substitutions.
func (s *scope) evalNestedStatements(node syntax.Node, stdin string) {
	syntax.Walk(node, func(child syntax.Node) bool {
		switch child := child.(type) {
		case *syntax.Stmt:
			s.evalStatement(child, stdin)
		case *syntax.CmdSubst:
			s.newSubshell().evalStatements(child.Stmts, stdin)
		default:
			return true
		}
		return false
	})
}

func (s *scope) unrollLoop(loop *syntax.WordIter, body []*syntax.Stmt, stdin string) {
	values := s.expandWords(loop.Items, true)
	if len(values) == 0 {
		values = []string{unknown}
	}
	for _, value := range values {
		s.variables[loop.Name.Value] = value
		s.evalStatements(body, stdin)
		if s.stepCount > maxSteps/10 { // the first iterations represent a long loop
			return
		}
	}
}

// applyRedirect records the file that redirect writes, and updates streams.
func (s *scope) applyRedirect(redirect *syntax.Redirect, streams *redirectedStreams) {
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		streams.stdin = s.expandHereDocument(redirect)
	case syntax.WordHdoc:
		streams.stdin = s.expandLiteral(redirect.Word)
	case syntax.RdrIn, syntax.DplIn:
		streams.stdin = s.referToFiles(s.expandLiteral(redirect.Word))
	default:
		for _, target := range s.expandWords([]*syntax.Word{redirect.Word}, true) {
			if redirect.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == "" { // a descriptor
				continue
			}
			s.record(Write, target)
			if redirect.N == nil {
				streams.stdoutPath = path.Clean(s.joinWorkingDir(target))
			}
			if redirect.N == nil && redirect.Op == syntax.AppOut {
				streams.previousText = s.referToFiles(target)
			}
		}
	}
}

func (s *scope) assignVariables(assignments []*syntax.Assign) {
	for _, assignment := range assignments {
		switch {
		case assignment.Name == nil || assignment.Naked:
		case assignment.Array != nil || assignment.Index != nil || assignment.Append:
			s.evalNestedStatements(assignment, unknown)
			delete(s.variables, assignment.Name.Value)
		default:
			s.variables[assignment.Name.Value] = limitLength(s.expandLiteral(assignment.Value))
		}
	}
}

func (s *scope) evalCall(call *syntax.CallExpr, stdin string) string {
	if len(call.Args) == 0 {
		s.assignVariables(call.Assigns)
		return ""
	}
	program := call.Args[0].Lit()
	// The globs of a read-only program are not worth listing directories for.
	argv := s.expandWords(call.Args, !s.isReadOnly(program))
	if len(call.Assigns) > 0 && program != "read" { // "IFS= read" sets a variable of this shell
		s = s.newSubshell()
		s.assignVariables(call.Assigns)
	}
	return s.evalCommand(argv, stdin)
}
