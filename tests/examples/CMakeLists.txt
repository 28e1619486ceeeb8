# The examples verify their own results. Processes that each ran alone would verify too, hence FAIL_ON_SEVERAL.
set(ran_alone "on 1 rank")

brickfield_add_test(demo brickfield_demo RANKS 1 3 TIMEOUT 60 FAIL_ON_SEVERAL ${ran_alone})

foreach(class S W A)
  brickfield_add_test(npb_ft.${class} npb_ft RANKS 1 2 3 7 ARGS ${class} FAIL_ON_SEVERAL ${ran_alone})
endforeach()

brickfield_add_test(npb_ft.B.gpu npb_ft GPU ARGS B --device gpu)
brickfield_add_test(npb_ft.W.gpu npb_ft GPU RANKS 3 ARGS W --device gpu FAIL_ON_SEVERAL ${ran_alone})

brickfield_add_test(poisson_channel.full poisson_channel)
brickfield_add_test(poisson_channel.full.gpu poisson_channel GPU ARGS --device gpu)
set(sine_options "")
set(tridiagonal_options --tridiagonal)
foreach(mode sine tridiagonal)
  set(name poisson_channel.${mode})
  set(common FAIL_ON_SEVERAL ${ran_alone} ARGS ${${mode}_options} --cells)
  brickfield_add_test(${name} poisson_channel RANKS 1 2 4 7 ${common} 64 45 34)
  # Some of the ranks have no cells.
  brickfield_add_test(${name}.thin poisson_channel RANKS 1 6 ${common} 15 1 2)
  brickfield_add_test(${name}.gpu poisson_channel GPU RANKS 1 4 ${common} 64 45 34 --device gpu)
endforeach()
