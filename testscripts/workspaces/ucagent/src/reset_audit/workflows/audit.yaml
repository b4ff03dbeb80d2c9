mission:
  name: "Audit the resets of {DUT}"
guide_doc:
  core_copy_policy:
    default_action: ignore
    retain: [dut_fixture.md]
stage:
  - name: list_registers
    desc: List each register and its reset value
    task:
      - "Write {OUT}/{DUT}_resets.md."
    reference_files: ["{GUIDE_DOC}/reset_table.md"]
    checker:
      - name: table
        clss: ResetTableChecker
        args: {file_path: "{OUT}/{DUT}_resets.md"}
  - name: sign_off
    desc: Have the designer confirm the list
    task: []
    ignore: not $(SIGN_OFF: false)
    checker:
      - {name: designer, clss: HumanChecker}
