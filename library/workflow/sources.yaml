workflow-constraints:
  authority: A
  title: The design constraints of the CANNBot direct-invoke workflow
  url: https://gitcode.com/cann/cannbot-skills
workflow-plugin:
  authority: B
  title: That workflow's state validator and maintainers' notes
  url: https://gitcode.com/cann/cannbot-skills
workflow-manifest:
  authority: D
  title: This pack's own manifest
