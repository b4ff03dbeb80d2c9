# The text of the report, by language and English text.
zh:
  Unit test report: 单元测试总结报告
  Statistics: 全局统计
  Coverage: 覆盖率概览
  Coverage distribution: 覆盖率分布
  File statuses: 文件完成状态
  Test dimensions: 测试维度覆盖
  Iterations used: 迭代效率
  Failures: 失败分类汇总
  Suspected bugs in the source: 源代码疑似 bug
  File details: 文件级详细分析
  Uncovered code: 未覆盖代码汇总
  Recommendations: 建议
  Mutation testing: 变异测试
  None.: 无。
  What: 项目
  Count: 数量
  Value: 数值
  Files: 文件数
  Required functions: 必测函数
  Cases: 用例
  Suspected bugs: 疑似 bug
  Metric: 指标
  Covered %: 覆盖率 %
  Target %: 目标 %
  Metric missed: 未达标指标
  Worst files: 最差文件
  Band: 区间
  Files by statements: 文件数（按语句）
  Files by branches: 文件数（按分支）
  Status: 状态
  File: 文件
  Iterations: 迭代次数
  Reasons: 原因
  Reason: 原因
  Blockers: 客观阻碍
  Dimension: 维度
  Mean iterations: 平均迭代次数
  Most iterations: 最多迭代次数
  Files done in one: 一轮完成的文件
  Files that used them all: 用尽迭代次数的文件
  Failure reason: 失败原因
  Function: 函数
  Case: 用例
  Statements %: 语句覆盖率 %
  Line: 行
  Lines: 行
  Branches: 分支
  Score %: 得分 %
  Caught: 已捕获
  Survived: 存活
  Surviving mutant: 存活的变异体
  "Files not measured: %d.": 未测量的文件：%d。
  "The breaker is open: %s.": 熔断器已断开：%s。
  The breaker is closed.: 熔断器未触发。
  The bugs have not been merged.: 尚未合并 bug 记录。
  "%s; tests in %s.": "%s；测试位于 %s。"
  "%s fails (%s).": "%s 失败（%s）。"
  "%s is %s (%s). Fix the cause and requeue it.": "%s %s（%s）。请修复原因后重新排队。"
  "Check that this blocker of %s is real: %s": 请确认 %s 的这项阻碍属实：%s
  Review the suspected bugs in %s.: 请审查 %s 中的疑似 bug。
  statement: 语句
  branch: 分支
  function: 函数
  mutation: 变异得分
  mutation testing failed: 变异测试失败
  no passing test asserts anything: 通过的测试均无断言
  run failed with code: 运行失败，返回码
  open failure: 未解释的失败
  pending: 待处理
  running: 进行中
  completed: 已完成
  unmet: 未达标
  abandoned: 已放弃
  all_source_bugs: 均为源代码 bug
  exhausted_attempts: 尝试次数用尽
  rate_limit: 速率限制
  timeout: 超时
  crash: 崩溃
  bad_evidence: 证据无效
  passed: 通过
  failed: 失败
  failed_persistent: 持续失败
  skipped: 跳过
  source_bug: 源代码 bug
  fixed_pending_rerun: 已修复待重跑
  unclassified: 未分类
  test_code_bug: 测试代码错误
  source_code_bug: 源代码错误
  ambiguous: 无法判定
  assertion_invalid: 断言无效
  functional: 功能
  boundary: 边界
  exception: 异常
  data_integrity: 数据完整性
  performance: 性能
  security: 安全
