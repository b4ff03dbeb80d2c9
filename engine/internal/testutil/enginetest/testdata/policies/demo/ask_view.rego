package demo.ask.view

import data.demo.lib

answer := lib.view
