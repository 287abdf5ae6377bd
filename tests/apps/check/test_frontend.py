"""The stand-in for a browser, against a real kernel."""

from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel

from ninthage_helpers.apps.running import frontend


def test_a_lost_idle_message_is_no_timeout_and_a_slow_cell_is_still_waited_for(tmp_path, monkeypatch):
    kernel = RunningKernel(CURRENT_ENV_KERNEL_NAME, cwd=str(tmp_path))
    read = kernel.kc.get_iopub_msg

    def lossy(timeout):
        message = read(timeout=timeout)
        is_lost = (message["content"].get("execution_state"), message["parent_header"].get("msg_type"))
        return lossy(timeout) if is_lost == ("idle", "execute_request") else message

    monkeypatch.setattr(frontend, "SILENCE", 0.1)
    monkeypatch.setattr(kernel.kc, "get_iopub_msg", lossy)
    try:
        browser = frontend.Frontend(kernel.kc)
        browser.run("slow", "import asyncio\nawait asyncio.sleep(0.6)\nprint('done')", seconds=30)
        assert "".join(output.text for output in browser.outputs["slow"]) == "done\n"
    finally:
        kernel.stop()
