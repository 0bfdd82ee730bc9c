-- Runs the manual's lines, saved as manual.lua, and prints what they drew and played.
local asked = require("asked")
require("manual")

function love.run()
  love.load()
  local canvas = love.graphics.newCanvas(unpack(asked.size))
  canvas:renderTo(function()
    for _, place in ipairs(asked.places) do drawFrame(unpack(place)) end
  end)
  print(love.data.encode("string", "base64", canvas:newImageData():encode("png")))

  drawFrame = function(name) print(name) end
  for _ = 1, 1000 do
    love.draw()
    love.update(1 / 1000)
  end
  return function() return 0 end
end
