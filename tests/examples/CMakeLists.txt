# The examples verify their own results. Processes that each ran alone would verify too, hence FAIL_ON_SEVERAL.
set(ran_alone "on 1 rank")

brickfield_add_test(demo brickfield_demo RANKS 1 3 TIMEOUT 60 FAIL_ON_SEVERAL ${ran_alone})

foreach(class S W A)
  brickfield_add_test(npb_ft.${class} npb_ft RANKS 1 2 3 7 ARGS ${class} FAIL_ON_SEVERAL ${ran_alone})
endforeach()

brickfield_add_test(npb_ft.B.gpu npb_ft GPU ARGS B --device gpu)
brickfield_add_test(npb_ft.W.gpu npb_ft GPU RANKS 3 ARGS W --device gpu FAIL_ON_SEVERAL ${ran_alone})
