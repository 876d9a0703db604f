// The report arrives as JSON data and never as markup, so users' text stays text.
#let report = json(bytes(sys.inputs.report))
#let grey = rgb("#555d68")
#let quiet(body) = text(size: 0.88em, fill: grey, body)
#let title(body) = block(sticky: true, below: 6pt, text(weight: "bold", body))

#set document(title: report.title, date: auto)
#set text(font: ("Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "Arial", "Libertinus Serif"), size: 10pt, lang: "en")
#set par(leading: 0.6em, spacing: 1.25em)
#set block(spacing: 9pt)
#set page(paper: "a4", margin: (x: 2cm, y: 2cm), footer: context quiet[
  #report.title #h(1fr) Page #counter(page).display("1 of 1", both: true)
])
#show heading.where(level: 1): it => block(sticky: true, width: 100%, above: 24pt, below: 11pt, inset: (bottom: 5pt),
  stroke: (bottom: 0.5pt + luma(170)), text(size: 16pt, it.body))
#show heading.where(level: 2): it => block(sticky: true, above: 18pt, below: 9pt, text(size: 12.5pt, it.body))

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

// As wide as allowed, unless that would make it too tall.
#let picture(it, width, tallest) = {
  let drawn(..size) = image(bytes(it.svg), format: "svg", alt: it.title + ". " + it.description, ..size)
  if measure(drawn(width: width)).height > tallest { drawn(height: tallest) } else { drawn(width: width) }
}

#let chart(it, width: 13.5cm, tallest: 20cm) = block(breakable: false, above: 12pt, below: 12pt, {
  title(it.title)
  context picture(it, width, tallest)
  if it.caption != "" { block(above: 6pt, quiet(it.caption)) }
})

#let evidence(it) = pad(left: 14pt, {
  title(quiet(it.title))
  for quote in it.quotes {
    // A whole paragraph of a letter has no source, and may be longer than a page.
    block(breakable: quote.source == "", inset: (left: 7pt, y: 1pt), spacing: 7pt, stroke: (left: 1pt + luma(190)), {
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

#let masthead = block(width: 100%, inset: (bottom: 9pt), stroke: (bottom: 0.5pt + luma(170)), {
  set par(spacing: 0.8em)
  par(text(size: 15pt, weight: "bold", report.title))
  if report.byline != "" { par(text(size: 10.5pt, report.byline)) }
  par(text(size: 9pt, fill: grey, report.subtitle))
})

#let badge(colour, body) = box(fill: colour, inset: (x: 6pt, y: 4pt), radius: 3pt, text(size: 0.85em, weight: "bold", fill: white, body))

// A scorecard's labels and their texts. One without text gets a line to write on.
#let rows(pairs) = grid(columns: (10.5em, 1fr), row-gutter: 0.8em, align: (x, y) => if pairs.at(y).at(1) == "" { bottom } else { top },
  ..pairs.map(((label, body)) => (
    strong(label), if body == "" { box(width: 100%, height: 1.7em, stroke: (bottom: 0.5pt)) } else { body },
  )).flatten())

// The first page, set in type of that size and with that much space between its parts.
#let first-page(page, size, gap) = {
  set text(size: size)
  set par(spacing: 0.9em)
  let parts = (masthead,)
  parts.push({
    if page.verdict != none { badge(rgb(report.colours.at(page.verdict)), upper(page.verdict)); h(5pt) }
    if page.example != "" { badge(luma(60), "SAMPLE") }
    block(above: 0.9em, below: 1em, par(leading: 0.45em, text(size: 1.75em, weight: "bold", page.headline)))
    par(text(size: 1.08em, page.size))
  })
  if page.card != none { parts.push(rows(page.card.about)) }
  if page.chart != none { parts.push(chart(page.chart, width: 16cm * (size / 12pt), tallest: 20 * size)) }
  if page.findings.len() > 0 or page.rest != "" {
    parts.push({
      title(if page.card == none { "Also" } else { "Each check" })
      for it in page.findings {
        let colour = rgb(report.colours.at(it.verdict))
        block(inset: (left: 8pt, y: 2pt), spacing: 0.75em, stroke: (left: 2.5pt + colour),
          text(size: 0.75em, weight: "bold", fill: colour, upper(it.verdict)) + h(6pt) + it.line)
      }
      if page.rest != "" { par(quiet(page.rest)) }
    })
  }
  if page.card != none { parts.push(rows(page.card.terms)) }
  parts.push(block(width: 100%, fill: rgb("#eaf2f8"), inset: 1em, radius: 4pt, {
    block(below: 0.9em, strong("What to do next"))
    enum(tight: false, spacing: 0.9em, ..page.steps.map(it => {
      it.text
      if it.to_copy != "" { " "; emph("“" + it.to_copy + "”") }
    }))
  }))
  parts.push({
    set text(size: 0.9em)
    par(strong("What it rests on. ") + page.basis + " " + page.example)
    for warning in page.warnings { block(width: 100%, fill: rgb("#fcf1d9"), inset: 6pt, spacing: 5pt, radius: 3pt, warning) }
  })
  if page.card != none { parts.push(block(width: 100%, stroke: 0.7pt, inset: 1em, radius: 4pt, rows(page.card.to_fill))) }
  stack(spacing: gap, ..parts.map(part => block(width: 100%, part)))
}

#if report.page == none {
  masthead
} else {
  // The largest type that fits, and then what room is left between the parts, so that the page is filled.
  layout(room => {
    let least = if report.page.card == none { 14pt } else { 9pt }
    let spare(size) = room.height - measure(first-page(report.page, size, least), width: room.width).height
    let size = (12.5pt, 12pt, 11.5pt, 11pt, 10.5pt, 10pt, 9.5pt, 9pt, 8.5pt, 8pt).find(size => spare(size) > 6pt)
    if size == none { size = 7.5pt }
    first-page(report.page, size, least + calc.max(0pt, calc.min(spare(size) / (if report.page.card == none { 6 } else { 8 }), 26pt)))
  })
  pagebreak(weak: true)
}

#for part in report.parts {
  if report.is_booklet { pagebreak(weak: true) }
  heading(if report.page == none { report.headline } else { part.title })
  for section in part.sections {
    if section.title != "" { heading(level: 2, section.title) }
    for it in section.blocks {
      (finding: finding, note: note, chart: chart, evidence: evidence, table: data-table).at(it.kind)(it)
    }
  }
}
