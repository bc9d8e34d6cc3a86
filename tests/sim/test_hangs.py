"""Controls that must be called hung, saying where, and slow kernels that must not be."""

from tests.sim.harness import HANG, SimulatorTest, built, marked, needs_sound_o0, usual_gpus


def waits():
    return built("waits", "-O2", "-g")


class Hangs(SimulatorTest):
    def test_a_spin_lock_names_the_lanes_the_word_and_its_holder(self):
        spin = marked("waits", "spin")
        says = (
            r"^cu2hip-sim: hang: kernel spin_lock_kernel\(\) can no longer advance\n"
            r"  block \(\d,0,0\), wave \d \(threads \d+-\d+\):\n"
            rf"    lanes [-\d, ]+ are spinning\n.*?{spin}.*?"
            r"the variable lock_word, which holds 0x1\n"
            r"    it was last changed by lane (\d+) of this wave, which is parked\n"
            rf".*?    lane \1 is parked behind them.*?{spin}.*__any\(!done\)"
        )
        self.on_usual_gpus(HANG, waits(), "spin_lock", says=says)

    @needs_sound_o0
    def test_without_debug_information_it_names_the_function(self):
        says = r"from spin_lock_kernel\(\)\+0x\w+.*is parked.*Build with -g"
        self.on_usual_gpus(HANG, built("waits", "-O0"), "spin_lock", says=says)

    def test_the_optimiser_turns_an_unvoted_lock_into_a_hang(self):
        self.on_usual_gpus(HANG, waits(), "unvoted_lock", says="is parked")

    def test_a_wait_that_changes_memory(self):
        self.on_usual_gpus(HANG, "--patience", 1, waits(), "counting", says="No thread that is")

    def test_a_wait_that_counts_is_given_up(self):
        self.on_usual_gpus(HANG, "--patience", 1, waits(), "backing_off", says="raise --patience")

    def test_a_semaphore_whose_count_goes_up_and_down(self):
        self.on_usual_gpus(HANG, "--patience", 2, waits(), "semaphore", says="parked behind them")

    def test_a_holder_that_has_ended_gets_no_advice_on_lanes(self):
        said = self.expect(HANG, waits(), "forgetful").stderr
        self.assertRegex(said, r"by lane 0 of block \([0246],0,0\), wave 0, which has ended")
        self.assertNotIn("__any", said)

    def test_waves_at_a_barrier(self):
        says = (
            rf"spinning\n.*?{marked('waits', 'flag')}.*?shared memory"
            rf".*at a barrier that (1 of 2|2 of 4) waves have reached\n"
            rf".*?{marked('waits', 'barrier')}"
        )
        self.on_usual_gpus(HANG, waits(), "barrier", says=says)

    def test_a_probe_of_a_full_table(self):
        self.on_usual_gpus(HANG, waits(), "probing", says="probing_kernel")

    def test_blocks_that_wait_for_more_than_fit(self):
        self.on_usual_gpus(HANG, waits(), "too_many_blocks", says=r"\d+ blocks have not started")

    def test_a_host_that_spins_too(self):
        words = ("--gpu", usual_gpus()[0], "--patience", 1, waits(), "host_waits_too")
        self.assertIn("The host did not release it", self.expect(HANG, *words).stderr)


class SlowButSure(SimulatorTest):
    def test_the_advised_lock(self):
        for seed in range(3):
            self.on_usual_gpus(0, "--seed", seed, waits(), "voted_lock")

    def test_blocks_that_wait_for_as_many_as_fit(self):
        self.on_usual_gpus(0, waits(), "many_blocks")

    def test_a_long_computation_that_changes_no_memory(self):
        self.on_usual_gpus(0, waits(), "computing")

    def test_a_very_long_one_is_mentioned_and_goes_on(self):
        said = self.expect(0, "--patience", 1, waits(), "computing_for_long").stderr
        self.assertRegex(said, r"(?s)^cu2hip-sim: note: kernel computing_kernel.*waits.hip:\d+")

    def test_a_count_that_only_goes_up(self):
        self.on_usual_gpus(0, "--patience", 1, waits(), "tickets")

    def test_a_wait_with_a_time_out(self):
        self.expect(0, "--gpu", usual_gpus()[0], waits(), "timing_out")

    def test_a_count_that_ends_the_wait_through_memory(self):
        self.on_usual_gpus(0, waits(), "counting_through_memory")

    def test_a_kernel_that_the_host_releases_just_before_it_waits(self):
        self.on_usual_gpus(0, "--patience", 1000, waits(), "released_late")

    def test_a_wait_that_gives_up(self):
        self.on_usual_gpus(0, waits(), "giving_up")

    def test_a_wait_for_the_clock(self):
        self.on_usual_gpus(0, waits(), "sleeping")
