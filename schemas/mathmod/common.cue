// The schemas omit the constraints that a named rule checks, so that one error produces one finding.
package mathmod

#Text: =~"[^\\s\\p{Z}\\x0B\\x{85}]" | error("must be text that is not blank")
#Hash: =~"^[0-9a-f]{64}$" | error("must be a SHA-256 hash in lower-case hexadecimal")

#Count:    int & >=0 | error("must be a whole number from 0")
#Stage:    "S0" | "S1" | "S2" | "S3" | "S4" | "S5" | "S6" | "S7" | "S8" | "S9"
#Phase:    "A_MODEL" | "B_COMPUTE" | "C_WRITE" | "D_RELEASE"
#Severity: "P0" | "P1" | "P2"
