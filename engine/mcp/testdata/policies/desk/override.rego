package desk.do.override

answer := {}
