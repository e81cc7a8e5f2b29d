# cmake -DPAGE=page.html -DOUTPUT=file.cpp -P EmbedPage.cmake. With no page, the text is empty.
set(text "")
if(PAGE)
  file(READ ${PAGE} text)
endif()
file(WRITE ${OUTPUT} "namespace navbake {\nconst char* viewerTemplate() { return R\"navbake_page(${text})navbake_page\"; }\n}\n")
