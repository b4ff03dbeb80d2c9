package demo.do.loop

runs := {"it": {"argv": ["sh", "-c", `echo "$0" >> nonces`, input.nonce]}}

answer := {}
