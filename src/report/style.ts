export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f6f3; --card: #fff; --line: #e5e4df; --ink: #1d1f24; --soft: #636873; --accent: #4a5bdc;
  --merged: #7447d1; --ready: #177a47; --running: #1667c5; --waiting: #925d00; --blocked: #c3303a; --stopped: #636873;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101216; --card: #191c22; --line: #2a2e37; --ink: #e9ebef; --soft: #9aa1ad; --accent: #8593ff;
    --merged: #b394ff; --ready: #52cc8a; --running: #66b0ff; --waiting: #e8b44c; --blocked: #ff8388; --stopped: #9aa1ad;
  }
}
.merged { --tone: var(--merged) } .ready { --tone: var(--ready) } .running { --tone: var(--running) }
.waiting { --tone: var(--waiting) } .blocked { --tone: var(--blocked) } .stopped { --tone: var(--stopped) }

* { box-sizing: border-box; margin: 0; padding: 0 }
body {
  max-width: 70rem; margin: auto; padding: 3rem 1.5rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere;
}
ul, ol { list-style: none }
a { color: inherit; font-weight: 500; text-decoration: none }
a:hover bdi { color: var(--accent); text-decoration: underline }
a span, small, dt, dd, th, footer, header p, .nothing, .needs p { color: var(--soft); font-weight: 400 }
a span { white-space: nowrap }
code { padding: .1em .35em; border-radius: 4px; background: var(--page); color: var(--ink); font: .9em ui-monospace, monospace }

header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: end; justify-content: space-between; margin-bottom: 1.75rem }
header .brand { color: var(--accent); font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
h1 { font-size: 2rem; font-weight: 650; letter-spacing: -.025em; line-height: 1.2 }
h2 { margin-bottom: 1rem; font-size: 1rem; font-weight: 600 }
footer { margin-top: 1.5rem; font-size: .85rem }
main, .figures, .three { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr) }
.figures { grid-template-columns: repeat(4, minmax(0, 1fr)) }
.three { grid-template-columns: repeat(3, minmax(0, 1fr)) }
section, .figures div { padding: 1.25rem 1.5rem; border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
.figures { font-size: .85rem }
.figures .value { color: var(--ink); font-size: 2rem; font-weight: 650; letter-spacing: -.03em }

.badge {
  display: inline-block; padding: .1rem .6rem; border-radius: 1rem; font-size: .8rem; font-weight: 550; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, transparent);
}
.needs li { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); place-items: baseline start; padding: .75rem 0; border-top: 1px solid var(--line) }
.needs li:last-child { padding-bottom: 0 }
.needs p { font-size: .9rem }

.daily { display: flex; gap: .75rem; height: 11rem; margin: 1.5rem 0 1.75rem; color: var(--soft); font-size: .75rem; white-space: nowrap }
.scale { display: flex; flex-direction: column; justify-content: space-between; margin: -.75em 0; text-align: right }
.daily ol {
  display: flex; flex: 1; border-bottom: 1px solid var(--line);
  background: linear-gradient(var(--line) 1px, transparent 1px) 0 0 / 100% 50%;
}
.daily li { position: relative; display: flex; flex: 1; align-items: end; justify-content: center }
.daily i { width: 70%; border-radius: 4px 4px 0 0; background: var(--accent) }
.daily li span { position: absolute; top: calc(100% + .4rem) }
.daily b { display: none; position: absolute; bottom: calc(100% + .25rem); padding: .1rem .5rem; border-radius: 6px; background: var(--ink); color: var(--card); font-weight: 500 }
.daily li:nth-last-child(-n + 3) b, .daily li:last-child span { right: 0 }
.daily li:hover { background: color-mix(in srgb, var(--accent) 10%, transparent) }
.daily li:hover b { display: block }

.stack { display: flex; gap: 2px; height: .75rem; margin-bottom: 1rem; overflow: hidden; border-radius: 1rem }
.stack i, .legend li::before { background: var(--tone) }
.legend li { display: flex; gap: .6rem; align-items: center; padding: .15rem 0; text-transform: capitalize }
.legend li::before { content: ""; width: .6rem; height: .6rem; border-radius: 50% }
.legend, .bars, table { font-size: .9rem }
.legend b, .bars b { margin-left: auto; font-weight: 600; font-variant-numeric: tabular-nums }
.bars li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: .3rem 1rem }
.bars li + li { margin-top: .9rem }
.bars i { grid-column: 1 / -1; height: .4rem; border-radius: 1rem; background: var(--line) }
.bars i::before { content: ""; display: block; width: var(--share); height: 100%; border-radius: inherit; background: var(--accent) }

table { width: 100%; border-collapse: collapse }
th { font-size: .8rem }
th, td { padding: .55rem 0 .55rem 1.5rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
td { border-top: 1px solid var(--line) }
tr > :nth-child(-n + 2) { text-align: left }
tr > :first-child { width: 100%; padding-left: 0; white-space: normal; font-variant-numeric: normal }
td:last-child { color: var(--soft) }

@media (max-width: 50rem) {
  body { padding: 1.5rem 1rem }
  section, .figures div { padding: 1rem }
  .figures { grid-template-columns: repeat(2, minmax(0, 1fr)) }
  .figures .value, h1 { font-size: 1.5rem }
  .three { grid-template-columns: minmax(0, 1fr) }
  th, td { padding-left: .75rem }
  tr > :is(:nth-child(3), :nth-child(4), :nth-child(6)) { display: none }
}
@media print { * { print-color-adjust: exact } .three, tr { break-inside: avoid } }
`;
