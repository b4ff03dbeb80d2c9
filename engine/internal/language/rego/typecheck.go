package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// allowUndefinedCalls makes compiler accept a call for which the function's body is ill-typed. OPA checks a body again
// with the argument types of each call, and so rejects a function that reads an optional key of an object literal.
// Such a read is undefined at run time, which policies rely on. OPA has no option for this check.
func allowUndefinedCalls(compiler *ast.Compiler) {
	compiler.SetErrorLimit(0) // Otherwise the removed errors would count towards the limit.
	compiler.WithStageAfterID(ast.StageCheckTypes, ast.CompilerStageDefinition{
		Name:       "RemoveCallBodyErrors",
		MetricName: "compile_stage_remove_call_body_errors",
		Stage: func(compiler *ast.Compiler) *ast.Error {
			compiler.Errors = slices.DeleteFunc(compiler.Errors, isCallBodyError)
			return nil
		},
	})
}

// isCallBodyError distinguishes an error in the called body from a mismatch with the function's signature.
func isCallBodyError(err *ast.Error) bool {
	_, isSignatureMismatch := err.Details.(*ast.ArgErrDetail)
	return err.Code == ast.TypeErr && strings.HasSuffix(err.Message, ": invalid argument(s)") && !isSignatureMismatch
}

// limitErrors applies OPA's default error limit, which allowUndefinedCalls turns off.
func limitErrors(errs ast.Errors) ast.Errors {
	if len(errs) <= ast.CompileErrorLimitDefault {
		return errs
	}
	return append(errs[:ast.CompileErrorLimitDefault], ast.NewError(ast.CompileErr, nil, "error limit reached"))
}
