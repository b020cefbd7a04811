"""Makes a conda prefix. The arguments are py-rattler's folder, the prefix, a cache, the channel and the packages."""

import asyncio
import os
import sys

sys.path.insert(0, sys.argv[1])
import rattler


async def install(prefix: str, cache: str, channel: str, *specs: str) -> None:
    config = rattler.Config.load_from_default_locations("pixi")
    client = rattler.Client.from_config(config)
    gateway = rattler.Gateway.from_config(config, cache_dir=cache, client=client)
    machine = rattler.VirtualPackage.detect(rattler.VirtualPackageOverrides.from_env())
    wanted = [spec for spec in specs if spec != "--no-deps"]
    records = await rattler.solve([channel], wanted, gateway=gateway, virtual_packages=machine)
    if "--no-deps" in specs:
        records = [record for record in records if record.name.normalized in wanted]
    for record in records:
        print(f"Fetching {record.file_name}, {(record.size or 0) / 1e6:.1f} MB", flush=True)
    await rattler.install(records, prefix, cache_dir=cache, client=client, show_progress=False)
    # py-rattler can crash while Python shuts down.
    os._exit(0)


asyncio.run(install(*sys.argv[2:]))
