package mathmod.stop

import data.mathmod.lib.barrier

waits if barrier.is_active
