package mathmod.ask.inspect

import data.mathmod.lib.overview

refusal := overview.refusal

answer := overview.facts
