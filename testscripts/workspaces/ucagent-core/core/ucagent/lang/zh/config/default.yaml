output: output
