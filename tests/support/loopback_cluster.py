"""A Ray cluster with a job server, on loopback, in a process of its own."""

import json
import os
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from sendmore.system.scratch import scratch_folder
from sendmore_actors.runtime import LOOPBACK_ONLY, QUIET


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class LoopbackCluster:
    def __init__(self, process, env):
        self._process, self.env = process, env
        self.address, self.url = json.loads(process.stdout.readline())

    def add_node(self):
        """Returns the start of its id."""
        return self._order("add")

    def remove_node(self, node):
        self._order(node)

    def _order(self, order):
        print(order, file=self._process.stdin, flush=True)
        return self._process.stdout.readline().strip()


@contextmanager
def loopback_cluster(node_env):
    """It starts with a head of one CPU. Clients need its `env`."""
    with scratch_folder("/tmp") as home:
        # With this file, Ray's API server does not ask cloud metadata addresses where it is.
        (home / "ray_bootstrap_config.yaml").write_text("{}")
        (home / "ray").mkdir()
        env = QUIET | LOOPBACK_ONLY | {"RAY_AUTH_TOKEN": secrets.token_hex(16), "HOME": str(home)}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        with subprocess.Popen(
            [sys.executable, __file__],
            env=os.environ | env | node_env | {"PATH": path, "RAY_TMPDIR": str(home)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:
            yield LoopbackCluster(process, env)


def serve():
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    from ray._private.utils import write_ray_address
    from ray.cluster_utils import Cluster

    def options(name):
        return {
            "num_cpus": 1,
            "object_store_memory": 150 << 20,
            "temp_dir": str(Path.home() / name),
            "dashboard_agent_listen_port": free_port(),
        }

    port, nodes = free_port(), {}
    # Ray takes 13 s to notice a lost node, unless told to look more often.
    health = {"health_check_period_ms": 1000, "health_check_failure_threshold": 3}
    head = {"include_dashboard": True, "dashboard_port": port, "_system_config": health}
    cluster = Cluster(initialize_head=True, head_node_args=options("head") | head)
    try:
        # As `ray start` does. Without it, a job joins whichever Ray it finds on the machine.
        write_ray_address(cluster.address, options("head")["temp_dir"])
        print(json.dumps([cluster.address, f"http://127.0.0.1:{port}"]), file=answers)
        for number, order in enumerate(map(str.strip, sys.stdin)):
            if order == "add":
                node = cluster.add_node(**options(str(number)))
                nodes[order := node.node_id[:8]] = node
            else:
                cluster.remove_node(nodes.pop(order), allow_graceful=False)
            print(order, file=answers)
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    serve()
