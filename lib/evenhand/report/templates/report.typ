// The report arrives as JSON data and never as markup, so users' text stays text.
#let report = json(bytes(sys.inputs.report))
#let grey = rgb("#555d68")
#let quiet(body) = text(size: 8.8pt, fill: grey, body)
#let title(body) = block(sticky: true, below: 6pt, text(weight: "bold", body))

#set document(title: report.title, date: auto)
#set text(font: ("Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "Arial", "Libertinus Serif"), size: 10pt, lang: "en")
#set par(leading: 0.6em, spacing: 1.25em)
#set block(spacing: 9pt)
#set page(paper: "a4", margin: (x: 2cm, y: 2cm), footer: context quiet[
  #report.title #h(1fr) Page #counter(page).display("1 of 1", both: true)
])
#show heading: it => block(sticky: true, width: 100%, above: 20pt, below: 11pt, inset: (bottom: 5pt),
  stroke: (bottom: 0.5pt + luma(170)), text(size: 14pt, it.body))

#let finding(it) = block(breakable: false, width: 100%, fill: luma(247), inset: (x: 10pt, y: 7pt),
  stroke: (left: 3pt + rgb(report.colours.at(it.verdict))), {
    set par(spacing: 0.8em)
    par(text(size: 8pt, weight: "bold", fill: rgb(report.colours.at(it.verdict)), upper(it.verdict)))
    par(it.text)
    if it.detail != "" { par(quiet(it.detail)) }
  })

#let note(it) = {
  let body = { if it.title != "" { strong(it.title + ". ") }; it.text }
  if it.warning { block(width: 100%, fill: rgb("#fcf1d9"), inset: 8pt, radius: 3pt, body) } else { par(body) }
}

#let chart(it) = block(breakable: false, above: 12pt, below: 12pt, {
  title(it.title)
  image(bytes(it.svg), format: "svg", width: 92%, alt: it.title)
  par(quiet(it.caption))
})

#let evidence(it) = pad(left: 14pt, {
  title(quiet(it.title))
  for quote in it.quotes {
    block(breakable: false, inset: (left: 7pt, y: 1pt), spacing: 7pt, stroke: (left: 1pt + luma(190)), {
      set text(size: 9.2pt)
      for (piece, marked) in quote.pieces { if marked { highlight(fill: rgb("#f7dfaa"), piece) } else { piece } }
      " "
      quiet(quote.source)
    })
  }
})

#let data-table(it) = block(above: 14pt, below: 14pt, breakable: it.rows.len() > 12, {
  title(it.title)
  set text(size: 8.2pt)
  table(
    columns: it.widths.map(width => width * 1fr), stroke: (_, y) => (bottom: if y == 0 { 0.7pt } else { 0.3pt + luma(200) }),
    inset: (left: 0pt, right: 6pt, y: 3.5pt),
    table.header(..it.columns.map(strong)), ..it.rows.flatten(),
  )
  if it.caption != "" { par(quiet(it.caption)) }
})

#block(below: 9pt, text(size: 22pt, weight: "bold", report.title))
#quiet(report.subtitle)

#for (index, section) in report.sections.enumerate() {
  if index == 1 { pagebreak(weak: true) }
  heading(section.title)
  if index == 0 { par(text(size: 12.5pt, weight: "bold", report.headline)) }
  for it in section.blocks {
    (finding: finding, note: note, chart: chart, evidence: evidence, table: data-table).at(it.kind)(it)
  }
}
