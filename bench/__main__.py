"""Runs Pavane and other exact-cover solvers side by side, and checks every answer.

Times are wall-clock seconds of the whole process; short runs are repeated and the best is kept.
`>` marks a program that was stopped because it was clearly slower than another. The exit code is
1 if an answer is wrong; a missed target is only reported.
"""

import argparse
import shutil
import sys
from pathlib import Path

from bench import corpus, costs, first, learning, peers, sections, tools
from bench.session import Session

EXAMPLES = """
examples:
  python3 -m bench --knuth ~/knuth/bin
  python3 -m bench dense avx2 --only 'queens-*' 'pentomino-*' --knuth ~/knuth/bin
  python3 -m bench startup listing memory
"""


def arguments() -> argparse.Namespace:
    """The command line, checked."""
    listed = "".join(f"  {name:<9}{section.__doc__}\n" for name, section in sections.ALL.items())
    parser = argparse.ArgumentParser(
        prog="python3 -m bench",
        description=__doc__,
        epilog=f"sections:\n{listed}{EXAMPLES}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help="the sections to run (default: all)")
    add("--only", nargs="+", metavar="PATTERN", help="run only the problems with such names")
    programs = [*peers.PROGRAMS, "dlx5"]
    add("--knuth", type=Path, metavar="DIR", help=f"a folder with {', '.join(programs)}")
    add("--spp", type=Path, metavar="DIR", help="a folder of OR-Library set-partitioning files")
    add("--cadical", type=Path, metavar="FILE", default=shutil.which("cadical"), help="its program")
    add("--peer-limit", type=float, default=60.0, metavar="SECONDS", help="for `first` (60)")
    add("--no-registry", action="store_true", help=f"leave out {' and '.join(peers.REGISTRY)}")
    add("--no-backtracking", action="store_true", help="leave out plain backtracking")
    add("--reuse-peers", action="store_true", help="take the peers' times from an earlier run")
    add("--pavane", type=Path, metavar="FILE", help="time this program, and build none")
    add("--backtrack", type=Path, metavar="FILE", help="likewise for plain backtracking")
    add("--cache", type=Path, metavar="DIR", default=tools.CACHE, help="for problems and peers")
    args = parser.parse_args()
    if unknown := [name for name in args.sections if name not in sections.ALL]:
        parser.error(f"there is no section {unknown[0]}; choose from {', '.join(sections.ALL)}")
    if args.knuth and not any((args.knuth / name).is_file() for name in programs):
        parser.error(f"{args.knuth} has none of {', '.join(programs)}")
    if args.pavane and not args.pavane.is_file():
        parser.error(f"there is no file {args.pavane}")
    cases = [*corpus.SELECTABLE, *costs.CREWS, *costs.OTHERS, *costs.spp_files(args.spp)]
    for pattern in args.only or []:
        if not any(case.matches(pattern) for case in [*cases, *first.CASES, *learning.CASES]):
            parser.error(f"no problem has a name like {pattern}")
    return args


def main() -> int:
    """Run the chosen sections, and give the exit code."""
    args = arguments()
    chosen = [sections.ALL[name] for name in args.sections] or sections.DEFAULT
    with_peers = any(section in sections.WITH_PEERS for section in chosen)
    with_backtracking = not args.no_backtracking and set(chosen) & set(sections.WITH_BACKTRACKING)
    session = Session(
        pavane=args.pavane.resolve() if args.pavane else tools.build("pavane"),
        backtrack=(args.backtrack or tools.build("backtrack")) if with_backtracking else None,
        peers=peers.from_folder(args.knuth.resolve()) if args.knuth else {},
        cache=args.cache,
        patterns=args.only or ["*"],
        reuse_peers=args.reuse_peers,
        knuth=args.knuth.resolve() if args.knuth else None,
        spp=args.spp,
        cadical=args.cadical,
        may_install=not args.no_registry,
        peer_limit=args.peer_limit,
    )
    if with_peers and not args.no_registry:
        session.peers |= peers.from_registry(args.cache)
    absent = [name for name in [*peers.KNUTH, *peers.REGISTRY] if name not in session.peers]
    if with_peers and absent:
        session.report.notes.append(f"Ratios may be too high without {', '.join(absent)}.")
    if args.only:
        session.report.notes.append("The verdicts are for the chosen problems only.")
    print(f"# Exact cover on {tools.processor()}")
    for section in chosen:
        section(session)
    return session.report.finish()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
