package demo.do.view

import data.demo.lib

answer := lib.view
