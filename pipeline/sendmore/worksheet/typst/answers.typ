// A teacher's file: the answers to every version, and then the hints.
#import "parts.typ": data, pages
#import "lists.typ": answers, hints

#show: pages.with(data.title)
#for sheet in data.sheets { answers(sheet) }
#pagebreak()
#for sheet in data.sheets { hints(sheet) }
