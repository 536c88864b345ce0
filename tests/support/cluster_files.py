"""Writes small ClusterCockpit archives whose numbers are easy to follow."""

import gzip
import json

START = 1700000000


def unit(base, prefix="G"):
    return {"base": base, "prefix": prefix}


def sub_cluster(name="main", nodes="*", scalar=10, simd=100, bandwidth=50):
    """Peaks are in GFLOP/s and GB/s."""
    return {"name": name, "nodes": nodes, "processorType": "Test CPU",
            "flopRateScalar": {"unit": unit("F/s"), "value": scalar},
            "flopRateSimd": {"unit": unit("F/s"), "value": simd},
            "memoryBandwidth": {"unit": unit("B/s"), "value": bandwidth}}


def scope(its_unit, series, timestep=60):
    """@series is a list of (host, samples), or a dictionary."""
    pairs = series.items() if isinstance(series, dict) else series
    return {"unit": its_unit, "timestep": timestep,
            "series": [{"hostname": host, "data": data} for host, data in pairs]}


def node_data(flops, bandwidth):
    return {"flops_any": {"node": scope(unit("F/s"), flops)}, "mem_bw": {"node": scope(unit("B/s"), bandwidth)}}


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    data = json.dumps(content).encode()
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def cluster(folder, *sub_clusters, key="subClusters"):
    write_json(folder / "cluster.json", {"name": folder.name, "metricConfig": [], key: sub_clusters or [sub_cluster()]})
    return folder


def meta(name, number, **more):
    return {"jobId": number, "cluster": name, "startTime": START + 1000 * number, "duration": 180, "numNodes": 2,
            "user": "user1", "project": "demo", "jobState": "completed", "shared": "none"} | more


def job(cluster_folder, number, data, file="data.json", **more):
    description = meta(cluster_folder.name, number, **more)
    folder = cluster_folder / f"{number // 1000}/{number % 1000:03}/{description['startTime']}"
    write_json(folder / "meta.json", description)
    write_json(folder / file, data)
    return folder
