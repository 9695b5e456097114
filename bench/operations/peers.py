"""Times other people's programs on one job, and prints their milliseconds as JSON. Arguments: JOB FILE... NUMBER...

Reading the file counts; starting Python and importing do not. A peer that is not installed is left out.
"""

import gzip
import importlib
import json
import os
import shutil
import subprocess
import sys
import time


def library(name, module, call):
    """A peer that is a Python package."""
    try:
        loaded = importlib.import_module(module)
    except ImportError:
        return {}
    return {name: lambda: call(loaded)}


def igraph(call):
    return library("igraph", "igraph", call)


def networkx(call):
    return library("NetworkX", "networkx", call)


def program(name, *args, success=0):
    """A peer that is a program on the PATH."""

    def call():
        if subprocess.run(args, capture_output=True).returncode != success:
            raise RuntimeError(f"{name} failed")

    return {name: call} if shutil.which(args[0]) else {}


def edges(ig, path):
    return ig.Graph.Read_Edgelist(path, directed=False)


def read(path):
    def unzipped(ig):
        with gzip.open(path) as packed, open(path + ".plain", "wb") as plain:
            shutil.copyfileobj(packed, plain)
        edges(ig, plain.name)

    def node_link(nx):
        with open(path) as file:
            nx.node_link_graph(json.load(file), multigraph=False)

    return {
        "txt": lambda: igraph(lambda ig: edges(ig, path)),
        "gz": lambda: igraph(unzipped),
        "ncol": lambda: igraph(lambda ig: ig.Graph.Read_Ncol(path, directed=False)),
        "net": lambda: igraph(lambda ig: ig.Graph.Read_Pajek(path)),
        "gml": lambda: igraph(lambda ig: ig.Graph.Read_GML(path)),
        "graphml": lambda: igraph(lambda ig: ig.Graph.Read_GraphML(path)),
        "adjlist": lambda: networkx(lambda nx: nx.read_adjlist(path)),
        "gexf": lambda: networkx(lambda nx: nx.read_gexf(path)),
        "json": lambda: networkx(node_link),
        "csv": lambda: library("NumPy", "numpy", lambda np: np.loadtxt(path, delimiter=",").nonzero()),
        "mtx": lambda: library("SciPy", "scipy.io", lambda io: io.mmread(path).tocsr()),
        "xlsx": lambda: library("openpyxl", "openpyxl", lambda xl: list(xl.load_workbook(path, read_only=True).active.values)),
        "dot": lambda: program("Graphviz", "gc", path),
    }[path.rsplit(".", 1)[1]]()


def export(path):
    return igraph(lambda ig: edges(ig, path).write_graphml(os.devnull))


def largest(path):
    return igraph(lambda ig: edges(ig, path).connected_components().giant().write_edgelist(os.devnull))


def layout(path):
    return igraph(lambda ig: edges(ig, path).layout_fruchterman_reingold())


def rank(path):
    return igraph(lambda ig: edges(ig, path).pagerank())


def isomorphic(path, other):
    return igraph(lambda ig: edges(ig, path).isomorphic_bliss(edges(ig, other)))


def spectrum(path, k):
    """ARPACK on the normalized adjacency matrix, to the same tolerance as ours."""

    def solve(linalg):
        np, sparse = sys.modules["numpy"], sys.modules["scipy.sparse"]
        ends = np.loadtxt(path, dtype=np.int32)
        rows, columns = ends.ravel(), ends[:, ::-1].ravel()
        scale = np.bincount(rows) ** -0.5
        linalg.eigsh(sparse.csr_array((scale[rows] * scale[columns], (rows, columns))), int(k), which="LA", tol=1e-10)

    return library("SciPy", "scipy.sparse.linalg", solve)


def join_neighbours(path):
    with open(path) as fasta, open(path + ".sto", "w") as stockholm:
        records = [record.split() for record in fasta.read().split(">")[1:]]
        stockholm.write("# STOCKHOLM 1.0\n" + "".join(f"{name} {''.join(parts)}\n" for name, *parts in records) + "//\n")
    return program("QuickTree", "quicktree", stockholm.name) | program(
        "Clearcut", "clearcut", "--alignment", "--DNA", "--neighbor", f"--in={path}", "--stdout"
    )


def satisfy(path):
    return program("CaDiCaL's local search", "cadical", "-q", "-L100", path, success=10)


timings = {}
for peer, work in globals()[sys.argv[1]](*sys.argv[2:]).items():
    start = time.perf_counter()
    work()
    timings[peer] = 1000 * (time.perf_counter() - start)
print(json.dumps(timings))
